import layCode from '@shaders/effects/lay.wgsl?raw';
import liftCode from '@shaders/effects/lift-off.wgsl?raw';
import styleCode from '@shaders/effects/style.wgsl?raw';
import modesCode from '@shaders/lib/blend-modes.wgsl?raw';
import speckleCode from '@shaders/lib/speckle.wgsl?raw';
import { grow, type Point } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, type Input, type Picture } from '../../engine/picture';
import type { BlendLimits } from '../../pixels/color/blend-limits';
import type { LayerBlendMode } from '../../pixels/color/blend-modes';
import { wgslName } from '../passes/blend';
import { limitsKernel } from '../passes/blend-limits';
import { placedInput } from '../passes/overlay';
import type { Field } from './fields';

/** One wash of colour, of which an effect has one or two. Its pictures are the size of the outline. */
export interface Coat {
  /** Under the layer's pixels, over them as part of its face, or over that. */
  readonly stage: 'behind' | 'interior' | 'above';
  /** Of the layer's edge. */
  readonly side: 'outside' | 'inside' | 'both';
  readonly paint: Picture;
  /** By default it covers everything. */
  readonly coverage?: Field;
  readonly blend: LayerBlendMode;
  readonly opacity: number;
  /** It takes the place of the layer, and blends with what is below that. */
  readonly knocksOut?: boolean;
}

export interface Coating {
  /** Where the source stands on the backdrop. */
  readonly origin: Point;
  /** How far the coats reach beyond the source on each side. */
  readonly margin: number;
  /** From the bottom up. */
  readonly coats: readonly Coat[];
  readonly blend: LayerBlendMode;
  readonly opacity: number;
  readonly fillOpacity: number;
  /** Whether the interior coats go on the source before it is blended. */
  readonly groupsInterior: boolean;
  /** Whether it all shows only where the backdrop does. */
  readonly clipped: boolean;
  /** Its alpha is the outline, in place of the source's. It has the source's size. */
  readonly silhouette?: Picture | undefined;
  readonly limits?: BlendLimits | undefined;
  /** For a knockout: what takes the backdrop's place within the source's outline. It has the backdrop's size. */
  readonly floor?: Picture | undefined;
  /** It gives the source as if that were opaque, with only the coats that are behind it or grouped with it. */
  readonly faceOnly?: boolean | undefined;
  /** What `faceOnly` gave, with more on it. It takes the place of that, so the source gives only its outline. */
  readonly face?: Picture | undefined;
}

/** The grey that changes nothing, for the eight modes that Photoshop weakens by going towards it. */
const NEUTRALS: Partial<Record<LayerBlendMode, number>> = {
  'color-burn': 1,
  'linear-burn': 1,
  'color-dodge': 0,
  add: 0,
  difference: 0,
  'vivid-light': 0.5,
  'linear-light': 0.5,
  'hard-mix': 0.5,
};

function layFunction(mode: LayerBlendMode): string {
  return layCode
    .replaceAll('MODE', wgslName(mode))
    .replaceAll('NEUTRAL', (NEUTRALS[mode] ?? -1).toFixed(1))
    .replaceAll('IS_NORMAL', String(mode === 'normal'))
    .replaceAll('IS_HARD_MIX', String(mode === 'hard-mix'))
    .replaceAll('DISSOLVES', String(mode === 'dissolve'));
}

function linesFor(coat: Coat, index: number, grouped: boolean): string {
  const coverage = coat.coverage ? `coverage${index}(here).r` : '1';
  const paint = `faded(paint${index}(here), params.opacity${index})`;
  const lay = (under: string, top: string): string =>
    `lay_${wgslName(coat.blend)}(${under}, ${top}, within)`;
  const sides = coat.side === 'both' ? ['outside', 'inside'] : [coat.side];
  const lines = (grouped ? ['content'] : sides).map((side) =>
    coat.knocksOut
      ? `${side} = between(${side}, ${lay('ground', 'paint')}, covered);`
      : `${side} = ${lay(side, 'faded(paint, covered)')};`,
  );
  return `{ let paint = ${paint}; let covered = f32(${coverage}); ${lines.join(' ')} }`;
}

function kernelCode({ coats, blend, groupsInterior, floor, face, silhouette }: Coating): string {
  const placeOf = ({ stage }: Coat): string =>
    stage === 'behind' ? 'BEHIND' : stage === 'interior' && groupsInterior ? 'GROUPED' : 'ABOVE';
  const main = styleCode
    .replace('OWN_MODE', wgslName(blend))
    .replace('OUTLINE', silhouette ? 'silhouette(within).a' : 'own.a')
    .replace('GROUND', floor ? 'floor_picture(at)' : 'inside')
    .replace('FLOOR', face ? 'face(at)' : 'ground')
    .replace(/BEHIND|GROUPED|ABOVE/g, (place) =>
      coats
        .flatMap((coat, index) =>
          placeOf(coat) === place ? [linesFor(coat, index, place === 'GROUPED')] : [],
        )
        .join('\n'),
    );
  const modes = new Set([blend, ...coats.map((coat) => coat.blend)]);
  return [main, ...[...modes].map(layFunction), modesCode, speckleCode].join('\n');
}

/** `source` with its coats, over `backdrop`. It is one pass, so the backdrop is read only once. */
export function blendCoated(backdrop: Picture, source: Picture, coating: Coating): Picture {
  const { origin, margin, coats, opacity, floor, face, silhouette } = coating;
  const changes = grow({ ...origin, width: source.width, height: source.height }, margin);
  const inputs: Record<string, Picture | Input> = { backdrop, source: placedInput(source, origin) };
  if (floor) inputs.floor_picture = floor;
  if (silhouette) inputs.silhouette = placedInput(silhouette, origin);
  if (face) inputs.face = face;
  const opacities: Record<string, number> = {};
  coats.forEach((coat, index) => {
    inputs[`paint${index}`] = placedInput(coat.paint, changes);
    if (coat.coverage) inputs[`coverage${index}`] = placedInput(coat.coverage, changes);
    opacities[`opacity${index}`] = coat.opacity;
  });
  return pass({
    kernel: [
      {
        code: kernelCode(coating),
        params: {
          origin: ints(changes.x, changes.y),
          margin: ints(margin),
          fill: face ? 0 : coating.fillOpacity,
          opacity,
          ...opacities,
        },
        constants: {
          CLIPPED: coating.clipped,
          DISSOLVE: coating.blend === 'dissolve',
          FLOAT: backdrop.depth === 'f32',
          HEADROOM: false,
          FACE_ONLY: coating.faceOnly === true,
        },
      },
      limitsKernel(coating.limits),
    ],
    inputs,
    changes,
    result: 'computed',
    opaque: backdrop.opaque && (floor?.opaque ?? true) && (face?.opaque ?? true),
  });
}

/** What makes `backdrop` into `result` in normal mode, with the alpha of `alone`. */
export function liftedOff(result: Picture, backdrop: Picture, alone: Picture): Picture {
  const inputs = { result, backdrop, alone };
  return pass({ kernel: { code: liftCode }, inputs, result: 'computed', opaque: false });
}
