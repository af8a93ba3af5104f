import { rectOf, sameSize, sizeOf, type Size } from '@shared/base/geometry/rect';
import type { Picture } from '@shared/engine/picture';
import { DEFAULT_FPS } from '@shared/files/formats/frame-timing';
import { createPlan } from '@shared/imaging/plans/plan';
import { checkFits } from '../jobs/write/prepare-file';
import type { ExportResult } from '../jobs/write/request';
import { forEachFrame, type Merging, type Turn } from './merging';
import { forSpool, Spool, whileGathering } from './spool';

/** As large as fits, in the middle, with `color` around it. */
export async function fitted(
  { planner, request: { signal } }: Turn,
  picture: Picture,
  size: Size,
  color = 'transparent',
): Promise<Picture> {
  if (sameSize(picture, size)) return picture;
  const values = { ...sizeOf(size), fit: 'pad', enlarge: true, color };
  const plan = createPlan(rectOf(picture), () => picture);
  return (await planner.stack(plan, [{ op: 'resize', values }], { signal })).at(0);
}

function delayOf({ request: { original, options, frames }, frame }: Turn): number {
  const own = original?.frames === frames ? original.timing?.delays[frame] : undefined;
  return options.fps === undefined && own !== undefined ? own : 1000 / (options.fps ?? DEFAULT_FPS);
}

/** The first picture gives the size. An input that is an animation keeps its timing. */
export async function mergeIntoAnimation(merging: Merging): Promise<ExportResult> {
  const { format, path: subject, options, remarks, signal } = merging;
  const delays: number[] = [];
  let opaque = true;
  let canvas: { size: Size; spool: Spool } | undefined;
  try {
    await forEachFrame(whileGathering(merging), async (turn) => {
      const edited = await turn.request.picture(turn.frame);
      if (!canvas) checkFits(edited, { format, subject });
      const { size, spool } = (canvas ??= {
        size: sizeOf(edited),
        spool: await Spool.open(edited),
      });
      if (!sameSize(edited, size)) {
        const message = `It was scaled to fit the first frame’s ${size.width} × ${size.height} pixels.`;
        remarks.add([{ code: 'size-changed', message }], turn.part.path);
      }
      const picture = forSpool(await fitted(turn, edited, size, options.matte));
      for await (const { top, data } of turn.planner.engine.bands(picture, {
        format: 'u8',
        signal,
      }))
        await spool.write(delays.length, top, data);
      opaque &&= picture.opaque;
      delays.push(delayOf(turn));
    });
    if (!canvas) throw new RangeError('An animation needs at least one frame.');
    const timing = { delays, loop: 0 };
    return await canvas.spool.export(merging, { frames: delays.length, opaque, options, timing });
  } finally {
    await canvas?.spool.close();
  }
}
