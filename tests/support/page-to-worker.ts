import { join } from 'node:path';
import { fileHandlers, imageHandlers as relayingHandlers } from '@main/app/handlers/files';
import { Grants } from '@main/app/security/grants';
import { OpenImages } from '@main/jobs/open/open-images';
import { AssetStore } from '@main/storage/asset-store';
import { imageHandlers } from '@main/worker/image-handlers';
import { importImage } from '@renderer/features/importing/import-images';
import { temporaryFolder } from './paths';

/** The real page, main and worker code in one process, with a list of what the worker is asked. `host` is the mock of the page's bridge. */
export function connectPage(host, name) {
  const folder = temporaryFolder();
  const assets = new AssetStore(join(folder, 'assets'));
  const grants = new Grants();
  const call = { signal: new AbortController().signal };
  const inWorker = imageHandlers(assets, new OpenImages(assets));
  const trips = [];
  const request = (name, input) => {
    trips.push(name);
    return inWorker[name](input, call);
  };
  const worker = { request, relay: (name) => (input) => request(name, input) };
  const services = { assets, grants, worker };
  const inMain = { ...fileHandlers(services), ...relayingHandlers(services) };
  host.request = (name, input) => inMain[name](input, call);
  const path = join(folder, name);
  return { assets, trips, path, open: () => importImage(grants.grant(path)) };
}
