import { Socket } from 'node:net';
import { Responder } from '@shared/protocol/responder';
import { WORKER_REQUESTS } from '@shared/protocol/worker';
import { AssetStore } from '../storage/asset-store';
import { GpuEngine } from '../system/gpu/gpu-engine';
import { gpuHang } from '../system/gpu/gpu-watchdog';
import { imageHandlers } from './image-handlers';
import { onMessage, sendMessage } from '../system/message-stream';
import { OpenImages } from '../jobs/open/open-images';
import { projectHandlers } from './project-handlers';
import { savingHandlers } from './saving-handlers';
import { volumeHandlers } from './volume-handlers';

/** Time for work that has been stopped to answer, and to remove its temporary files. */
const TIDYING_MILLISECONDS = 2000;

function exitSoon(): void {
  setTimeout(() => process.exit(), TIDYING_MILLISECONDS).unref();
}

const [assetFolder] = process.argv.slice(2);
if (!assetFolder) throw new Error('The worker needs the folder of the asset store.');

const assets = new AssetStore(assetFolder);
const images = new OpenImages(assets);
const gpu = new GpuEngine();
const pipe = new Socket({ fd: 3 });

const responder = new Responder({
  requests: WORKER_REQUESTS,
  handlers: {
    ...imageHandlers(assets, images),
    ...projectHandlers(assets, images, gpu),
    ...savingHandlers(assets, images, gpu),
    ...volumeHandlers(gpu),
  },
  send: (message) => sendMessage(pipe, message),
  // Main puts stderr in the log.
  onError: (error, subject) => console.error(subject, error),
});

onMessage(pipe, (message) => responder.receive(message));
pipe.on('error', () => pipe.destroy());
pipe.once('close', () => {
  responder.cancelAll();
  exitSoon();
});
// Main starts another worker, whose GPU is free.
gpuHang.addEventListener('abort', exitSoon);
