import thinCode from '@shaders/lib/thin.wgsl?raw';
import code from '@shaders/objects/unmix-product.wgsl?raw';
import { clamp } from '../../base/geometry/rect';
import { pass, sourcePicture, type Input, type Picture } from '../../engine/picture';
import { memorySource } from '../../pixels/pixel-source';
import { allocatePixels, type Pixels } from '../../pixels/pixels';
import { cellsInput } from '../passes/cells';
import { distance, inSquare, mapPlanes, rgbAt, type Planes, type Tones } from './grid';

/** How far from the outline the backdrop's own colour is taken, in cells. */
const REACH = 4;
const TOP = 65_535;

interface Origin {
  /** Equal ids mean equal guides. */
  readonly id: string;
  /** Of the pyramid, whose pixels the cells are. */
  readonly level: number;
  /** The noise at full size. Undefined for a picture whose own transparency is its outline. */
  readonly grain: number | undefined;
}

/** What is needed to cut a product out at any size, for each cell. */
export interface Guide extends Origin {
  /** The colour behind the outline. */
  readonly behind: Pixels;
  /** In red the product's share of the cells around, and in green half its contrast with that colour. */
  readonly outline: Pixels;
}

/** The mean of the backdrop nearby, which has its shadows. */
function behindOutline(tones: Tones, around: Float32Array): Planes {
  // The cells next to the product are mixed with it, and count only where there are no others.
  const weights = around.map((share) => (share === 0 ? 1 : share < 0.5 ? 1e-3 : 1e-6));
  const totals = inSquare('mean', weights, tones, REACH);
  return mapPlanes(tones.planes, (plane) => {
    const weighted = plane.map((value, at) => value * (weights[at] ?? 0));
    return inSquare('mean', weighted, tones, REACH).map((sum, at) => sum / (totals[at] ?? 1));
  });
}

export function guideOf(tones: Tones, cells: Uint8Array, origin: Origin): Guide {
  const around = inSquare('mean', cells, tones, 1);
  const backdrop = behindOutline(tones, around);
  const own = around.map((_, at) => (cells[at] ? distance(tones.planes, at, backdrop, at) : 0));
  const contrasts = inSquare('highest', own, tones, 2);
  const [behind, outline] = [allocatePixels(tones, 'u16'), allocatePixels(tones, 'u16')];
  const put = ({ data }: Pixels, at: number, values: readonly number[]): void => {
    for (let channel = 0; channel < 4; channel++)
      data[4 * at + channel] = Math.round(TOP * clamp(values[channel] ?? 1, 0, 1));
  };
  around.forEach((share, at) => {
    put(behind, at, rgbAt(backdrop, at));
    put(outline, at, [share, (contrasts[at] ?? 0) / 2]);
  });
  return { ...origin, behind, outline };
}

/** The picture, at some level, with all but the product transparent. */
export function productAlone(picture: Picture, guide: Guide, level: number): Picture {
  const side = 2 ** (guide.level - level);
  const cells = (name: 'behind' | 'outline'): Input =>
    cellsInput(
      sourcePicture(memorySource(`${guide.id} ${name}`, guide[name], { opaque: true })),
      side,
    );
  const params = {
    side,
    grain: (guide.grain ?? 0) / 2 ** level,
    unmixes: guide.grain !== undefined,
  };
  return pass({
    kernel: [{ code, params }, { code: thinCode }],
    inputs: { source: picture, behind: cells('behind'), outline: cells('outline') },
    result: 'computed',
    opaque: false,
  });
}
