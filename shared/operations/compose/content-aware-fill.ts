import marginCode from '@shaders/fill/add-margin.wgsl?raw';
import notOpaqueCode from '@shaders/fill/not-opaque.wgsl?raw';
import { clamp, clampToEdges, grow, type Rect, type Size } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { FAINT, filled, findFilling, holeAt, type Filling } from '../../imaging/filling/fill-hole';
import { gaussian } from '../../imaging/passes/gaussian';
import { cutOut, placedInput } from '../../imaging/passes/overlay';
import { hardened } from '../../imaging/regions/harden';
import { contentBounds } from '../../imaging/statistics/content-bounds';
import { defineOperation } from '../declaring/operation';

interface Found {
  readonly filling: Filling;
  readonly margin: number;
}

function holeIn(source: Picture, area: Picture | undefined): Picture {
  return (
    area ??
    pass({ kernel: { code: notOpaqueCode }, inputs: { source }, result: 'u8', opaque: true })
  );
}

/** The hole with its margin, which ends within `bounds`. A blur is much quicker than to grow it exactly. */
function coverageOf(hole: Picture, margin: number, bounds: Rect): Picture {
  if (margin === 0) return hole;
  const blurred = withStorage(gaussian(cutOut(hardened(hole, 0.5), bounds), margin / 2), 'cached');
  return pass({
    kernel: { code: marginCode, params: { origin: ints(bounds.x, bounds.y) } },
    inputs: { hole, blurred: placedInput(blurred, bounds) },
    result: hole.depth,
    opaque: true,
  });
}

/** Enough for an object's blurred rim. A long, thin area has wide bounds, so the picture sets a limit. */
function marginFor(hole: Rect, picture: Size): number {
  const most = Math.max(4, Math.max(picture.width, picture.height) / 300);
  return Math.round(clamp(0.04 * Math.min(hole.width, hole.height), 2, most));
}

export const contentAwareFill = defineOperation({
  name: 'content-aware-fill',
  title: 'Content-Aware Fill',
  group: 'Compose',
  summary:
    'Removes what is in an area, by filling it with pieces of the picture around it. With no area, it fills what is transparent.',
  keywords: 'remove object erase inpaint inpainting retouch patch corners',
  headroom: 'keeps',
  fillsArea: true,
  draws: true,
  parameters: {
    margin: {
      type: 'number',
      integer: true,
      label: 'Margin',
      description:
        'How far beyond the area it fills, so that no rim is left. Without it, a margin that suits the area’s size.',
      optional: true,
      min: 0,
      max: 200,
      slider: [0, 50],
      unit: 'px',
    },
  },

  async analyse(input, { margin: given }, { engine, signal, area }): Promise<Found | undefined> {
    if (!area && input.opaque) return undefined;
    const hole = holeIn(input, area);
    const query = { border: [0, 0, 0, 1], tolerance: 0.5, signal } as const;
    const bounds = await contentBounds(engine, hardened(hole, FAINT), query);
    if (!bounds) return undefined;
    const margin = given ?? marginFor(bounds, input);
    const widened = clampToEdges(grow(bounds, 2 * margin + 1), input);
    return {
      margin,
      filling: await findFilling(engine, input, coverageOf(hole, margin, widened), widened, signal),
    };
  },
  analysisBytes: (found) => found?.filling.matches.data.byteLength ?? 0,

  passes(picture, _values, { analysis, area, level, scale }) {
    if (!analysis) return picture;
    const coverage = coverageOf(
      holeIn(picture, area),
      analysis.margin * scale,
      holeAt(analysis.filling, picture, level),
    );
    return filled(picture, coverage, analysis.filling, level);
  },
});
