import { createHash } from 'node:crypto';
import { totalmem } from 'node:os';
import { openGpu } from '@main/system/gpu/open-gpu';
import { installedFonts } from '@main/system/fonts/installed-fonts';
import { Engine } from '@shared/engine/engine';
import { memorySource } from '@shared/pixels/pixel-source';
import { Planner } from '@shared/planning/planner';
import { afterAll } from 'vitest';
import { expectPixels } from './pictures';

export const gpu = await openGpu();
afterAll(() => gpu.close());

export function createEngine(options = {}) {
  return new Engine(gpu.device, {
    software: gpu.description.software,
    systemMemory: totalmem(),
    ...options,
  });
}

export const engine = createEngine();

/** Tiny tiles, a cache that is always full, short dispatches and no fusion. */
export const crampedEngine = createEngine({
  tileSize: 8,
  budget: 64 * 1024,
  fuse: false,
  sliceWork: 1,
  sliceMilliseconds: 0,
});

let sourceCount = 0;

/** Leaves a source as it is, and wraps plain pixels. */
export function sourceOf(pixels, options = {}) {
  return 'read' in pixels ? pixels : memorySource(`test-${sourceCount++}`, pixels, options);
}

/** A planner whose references are the keys of `images`, and of `files`, which holds text. */
export function plannerFor(on, images = {}, files = {}) {
  const sources = new Map(Object.entries(images).map(([name, image]) => [name, sourceOf(image)]));
  return new Planner(on, {
    fonts: installedFonts,
    image: (reference) => Promise.resolve(sources.get(reference)),
    file: async (name) => {
      const bytes = new TextEncoder().encode(files[name]);
      return { id: createHash('sha256').update(bytes).digest('hex'), name, bytes };
    },
  });
}

/** Edits are written as in a recipe: `{ op: 'flip', axis: 'both' }`. */
export function planEdits(input, edits, { on = engine, images, files, moment } = {}) {
  const planner = plannerFor(on, images, files);
  const list = edits.map(({ op, ...values }) => ({ op, values }));
  return planner.stack(planner.source(sourceOf(input), { moment }), list, { moment });
}

export async function render(input, edits, { on = engine, level = 0, ...options } = {}) {
  return on.read((await planEdits(input, edits, { on, ...options })).at(level));
}

/** Checks the result with ordinary tiles and with tiny ones. */
export async function expectRender(input, edits, expected, options = {}) {
  for (const on of [engine, crampedEngine]) {
    expectPixels(await render(input, edits, { ...options, on }), expected, options);
  }
}
