import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { fileHandlers, imageHandlers as relayingHandlers } from '@main/app/handlers/files';
import { Grants } from '@main/app/security/grants';
import { OpenImages } from '@main/jobs/open/open-images';
import { AssetStore } from '@main/storage/asset-store';
import { imageHandlers } from '@main/worker/image-handlers';
import { importImage } from '@renderer/features/importing/import-images';
import { resources } from '@renderer/platform/images';
import { temporaryFolder } from '../../support/paths';

const host = vi.hoisted(() => ({}));
vi.mock('electron', () => ({}));
vi.mock('@renderer/platform/bridge', () => ({ host }));

/** The real page, main and worker code in one process, with a list of what the worker is asked. */
function connect() {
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
  const path = join(folder, 'picture.png');
  return { assets, trips, path, open: () => importImage(grants.grant(path)) };
}

test('a file takes one trip to the worker before its first pixel', async () => {
  const { trips, path, open } = connect();
  await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } }).toFile(path);
  const source = await resources.image((await open()).reference);
  const { data } = await source.read({
    rect: { x: 0, y: 0, width: 1, height: 1 },
    frame: 0,
    step: 1,
  });
  expect([...data]).toEqual([255, 0, 0, 255]);
  expect(trips).toEqual(['images.import', 'images.read']);
});

test('a file that is no picture is refused before it is copied', async () => {
  const { assets, path, open } = connect();
  writeFileSync(path, 'Only some words.');
  await expect(open()).rejects.toThrow(path);
  expect(existsSync(assets.folder)).toBe(false);
});
