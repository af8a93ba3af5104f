import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { Log } from '@main/storage/log';
import { Settings } from '@main/storage/settings';
import { OpenImages } from '@main/jobs/open/open-images';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';

describe('settings', () => {
  function load(text) {
    const path = join(temporaryFolder(), 'settings.json');
    writeFileSync(path, text);
    const onError = vi.fn();
    return { path, onError, settings: new Settings(path, onError) };
  }

  test.each(['', '{"theme": "da', '[]', '\0\0\0'])('start afresh from %j', async (text) => {
    const { path, onError, settings } = load(text);
    expect(settings.values).toMatchObject({ theme: 'system', recentFiles: [] });
    expect(onError).toHaveBeenCalledOnce();
    settings.change({ theme: 'light' });
    settings.change({ theme: 'dark' });
    await settings.flushed();
    expect(new Settings(path, onError).values.theme).toBe('dark');
  });

  test('lose only the value that is bad', () => {
    const { settings } = load('{"theme": "dark", "recentFiles": 7, "window": {"width": -1}}');
    expect(settings.values).toMatchObject({
      theme: 'dark',
      recentFiles: [],
      window: { width: 1280 },
    });
  });
});

test('the log rotates and keeps the newest lines', () => {
  const folder = temporaryFolder();
  const log = new Log(join(folder, 'app.log'), 200);
  for (let line = 0; line < 100; line++) log.write('test', `line ${line}`);
  expect(readdirSync(folder).sort()).toEqual(['app.log', 'app.log.1']);
  expect(statSync(`${log.path}.1`).size).toBeLessThan(300);
  expect(readFileSync(log.path, 'utf8')).toMatch(/line 99\n$/);
});

describe('the asset store', () => {
  test('keeps a copy under its hash, until it is told not to', async () => {
    const store = new AssetStore(join(temporaryFolder(), 'assets'));
    const path = join(temporaryFolder(), 'look.cube');
    writeFileSync(path, 'first');
    const reference = await store.addFile(path);
    const hash = createHash('sha256').update('first').digest('hex');
    expect(reference).toBe(`asset:${hash}`);
    rmSync(path);
    await expect(store.addFile(path)).rejects.toThrow(
      `Cannot open ${path}: there is no such file.`,
    );
    await store.addBytes('other', Uint8Array.of(1));
    await store.keepOnly([reference]);
    expect(readdirSync(store.folder)).toEqual([hash]);
    expect(await store.read(reference)).toEqual({ name: 'look.cube', bytes: Buffer.from('first') });
  });

  test('decodes an export’s preview before it has ever held a file', async () => {
    const store = new AssetStore(join(temporaryFolder(), 'assets'));
    const images = new OpenImages(store);
    const png = sharp({ create: { width: 3, height: 2, channels: 3, background: 'red' } }).png();
    const reference = await images.adopt(await png.toBuffer(), new AbortController().signal);
    expect(await images.keep(reference)).toMatchObject({ width: 3, height: 2 });
    expect(readdirSync(store.folder)).toEqual([]);
  });

  test.each(['photo.png', 'asset:../settings.json', `asset:${'a'.repeat(64)}/..`])(
    'refuses %s',
    (given) => {
      expect(() => new AssetStore(temporaryFolder()).pathOf(given)).toThrow('is not one of');
    },
  );
});
