import { WORKER_REQUESTS } from '@shared/protocol/worker';
import { AssetStore } from '../storage/asset-store';
import { GpuEngine } from '../system/gpu/gpu-engine';
import { gpuHang } from '../system/gpu/gpu-watchdog';
import { loadSharp } from '../system/vips';
import { folderHandlers } from './folder-handlers';
import { imageHandlers } from './image-handlers';
import { connectToParent, exitSoon } from '../system/processes/connection';
import { OpenImages } from '../jobs/open/open-images';
import { projectHandlers } from './project-handlers';
import { savingHandlers } from './saving-handlers';
import { volumeHandlers } from './volume-handlers';

const [assetFolder] = process.argv.slice(2);
if (!assetFolder) throw new Error('The worker needs the folder of the asset store.');

const assets = new AssetStore(assetFolder);
const images = new OpenImages(assets);
const gpu = new GpuEngine();

const handlers = {
  ...folderHandlers(gpu),
  ...imageHandlers(assets, images),
  ...projectHandlers(assets, images, gpu),
  ...savingHandlers(assets, images, gpu),
  ...volumeHandlers(gpu),
};

connectToParent({ asks: {}, answers: WORKER_REQUESTS, handlers, events: {} }, exitSoon);
// The first file should not wait for it. If it cannot be loaded, that file's error says so.
loadSharp().catch(() => undefined);
// Main starts another worker, whose GPU is free.
gpuHang.addEventListener('abort', exitSoon);
