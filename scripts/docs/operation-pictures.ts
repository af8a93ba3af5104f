import type { Engine } from '@shared/engine/engine';
import type { Edit } from '@shared/operations/declaring/operation';
import { OPERATIONS } from '@shared/operations/registry';
import { Planner } from '@shared/planning/planner';
import sharp, { type Sharp } from 'sharp';
import { exampleOf } from './examples';
import { SAMPLES } from './samples';

/** Relative to docs/. */
export const PICTURE_FOLDER = 'images/operations';

const CHECKERS = Buffer.from(
  '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">' +
    '<path d="M0 0h16v16H0z" fill="#fff"/><path d="M0 0h8v16h8V8H0z" fill="#ddd"/></svg>',
);

export const resultFile = (operation: string): string => `${operation}.webp`;
export const sampleFile = (sample: string): string => `sample-${sample.replace(/\.\w+$/, '')}.webp`;

async function render(planner: Planner, sample: string, edits: readonly Edit[]): Promise<Sharp> {
  const plan = await planner.stack(await planner.reference(sample), edits);
  const { data, width, height } = await planner.engine.read(plan.at(0), { format: 'u8' });
  return sharp(data, { raw: { width, height, channels: 4 } }).composite([
    { input: CHECKERS, tile: true, blend: 'dest-over' },
  ]);
}

/** Every picture on the page, by file name, as the engine makes it now. */
export async function operationPictures(engine: Engine): Promise<Map<string, Sharp>> {
  const planner = new Planner(engine, SAMPLES);
  const pictures = new Map<string, Sharp>();
  for (const operation of OPERATIONS) {
    const { input, values } = exampleOf(operation);
    if (!pictures.has(sampleFile(input)))
      pictures.set(sampleFile(input), await render(planner, input, []));
    pictures.set(
      resultFile(operation.name),
      await render(planner, input, [{ op: operation.name, values }]),
    );
  }
  return pictures;
}
