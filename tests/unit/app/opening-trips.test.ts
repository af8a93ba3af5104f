import { existsSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { resources } from '@renderer/platform/images';
import { connectPage } from '../../support/page-to-worker';

const host = vi.hoisted(() => ({}));
vi.mock('electron', () => ({}));
vi.mock('@renderer/platform/bridge', () => ({ host }));

const connect = () => connectPage(host, 'picture.png');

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
