import { join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { readProject } from '@main/storage/project/read-project';
import { GpuEngine } from '@main/system/gpu/gpu-engine';
import { OpenImages } from '@main/jobs/open/open-images';
import { projectHandlers } from '@main/worker/project-handlers';
import { createBlankLayer } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { sourcePicture } from '@shared/engine/picture';
import { UserError } from '@shared/base/errors';
import { memorySource } from '@shared/pixels/pixel-source';
import { packHistory } from '@shared/files/project/packed-history';
import { expect, test, vi } from 'vitest';
import { CANVAS, documentOf } from '../support/layers';
import { temporaryFolder } from '../support/paths';
import { expectPixels, randomPixels } from '../support/pictures';

test('the worker repeats its work on a new engine when the device is lost, and only then', async () => {
  const pixels = randomPixels(9, 5);
  const gpu = new GpuEngine();
  const engines = [];
  const result = await gpu.run(async (engine) => {
    if (engines.push(engine) < 3) {
      engine.device.destroy();
      await engine.device.lost;
    }
    return engine.read(sourcePicture(memorySource('noise', pixels), 0));
  });
  expectPixels(result, pixels);
  expect(new Set(engines).size).toBe(3);
  expect(engines[2].settings.budget).toBeLessThan(engines[0].settings.budget);

  const refuse = async (engine) => {
    engines.push(engine);
    throw new UserError('disk-full', 'The disk is full.');
  };
  await expect(gpu.run(refuse)).rejects.toThrow('The disk is full.');
  expect(engines).toHaveLength(4);
  expect(engines[3]).toBe(engines[2]);
  engines[3].device.destroy();
});

test('a project is saved although the GPU never answers', async () => {
  const [store, path] = [new AssetStore(temporaryFolder()), join(temporaryFolder(), 'a.lozenge')];
  const history = packHistory(startHistory(documentOf([createBlankLayer('Layer', CANVAS)])));
  const patience = new AbortController();
  vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(patience.signal);
  vi.spyOn(console, 'error').mockImplementationOnce(() => undefined);
  const hung = { run: () => new Promise(() => patience.abort()) };
  const write = projectHandlers(store, new OpenImages(store), hung)['projects.write'];
  await write({ path, history, withPreview: true }, { signal: new AbortController().signal });
  expect((await readProject(path, store, { extent: 'history' })).history).toEqual(history);
});
