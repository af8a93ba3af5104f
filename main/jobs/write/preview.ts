import type { Engine } from '@shared/engine/engine';
import type { Plan } from '@shared/imaging/plans/plan';
import { encodeImage } from '.';
import type { ProjectPreview } from '../../storage/project/write-project';

const PROJECT_PREVIEW_SIDE = 256;

/** A quick sRGB PNG of the plan, halved for as long as its longer side stays at least `side`. */
export async function previewOf(
  engine: Engine,
  plan: Plan,
  side: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const level = Math.max(0, Math.floor(Math.log2(Math.max(plan.width, plan.height) / side)));
  const { data } = await encodeImage({
    engine,
    picture: () => Promise.resolve(plan.at(level)),
    frames: 1,
    unedited: false,
    options: { format: 'png', depth: 8, toSrgb: true, metadata: 'strip' },
    signal,
  });
  return data;
}

export async function projectPreview(
  engine: Engine,
  plan: Plan,
  signal?: AbortSignal,
): Promise<ProjectPreview> {
  const { width, height } = plan;
  return {
    size: { width, height },
    png: await previewOf(engine, plan, PROJECT_PREVIEW_SIDE, signal),
  };
}
