import { getLayerMaskImageData, getLayerRealMaskImageData } from 'ag-psd';
import type { Layer as PsdLayer } from 'ag-psd';
import { clamp, fromEdges } from '@shared/base/geometry/rect';
import type { Layer } from '@shared/document/layer';
import { MAX_MASK_FEATHER, type LayerMask } from '@shared/document/layer-base';
import { featherMask, invertMask, withPart, type Mask } from '@shared/document/marks/mask';
import type { MaskShape } from '@shared/document/marks/parts';
import { createLayerMask } from '@shared/document/mask-edits';
import type { Pixels } from '@shared/pixels/pixels';
import type { Importing } from '../common/layers/importing';
import { losslessFile } from './lossless-file';
import { parsing, pixelsOf } from './parse';
import { fitsDocument, fromPsdPath } from './paths';

/** One of the two masks that a layer can have: of pixels, or a path. */
interface OneMask {
  readonly enabled: boolean;
  readonly density: number;
  readonly feather: number;
  readonly inverted: boolean;
  /** Its value everywhere, if it has no shape. */
  readonly base: number;
  /** Pixels can take the density into themselves. */
  shape(density: number): Promise<MaskShape | undefined>;
}

const WHITE = { u8: 255, u16: 65_535, f32: 1 };

function settingsOf(density = 1, feather = 0): Pick<OneMask, 'density' | 'feather'> {
  return { density: clamp(density, 0, 1), feather: clamp(feather || 0, 0, MAX_MASK_FEATHER) };
}

function thinned(pixels: Pixels, density: number): Pixels {
  if (density === 1) return pixels;
  const [white, rounding] = [WHITE[pixels.format], pixels.format === 'f32' ? 0 : 0.5];
  const data = pixels.data.map((value) => white - (white - value) * density + rounding);
  return { ...pixels, data } as Pixels;
}

/** With both kinds, `mask` is Photoshop's drawing of the two together, and holds their settings. */
function pixelMask(
  given: PsdLayer,
  isDrawnAnew: boolean,
  name: string,
  importing: Importing,
): OneMask | undefined {
  const { mask, realMask } = given;
  const isReal = isDrawnAnew && realMask !== undefined;
  const own = isReal ? realMask : mask;
  if (!own || (isDrawnAnew && !isReal && own.fromVectorData)) return undefined;
  const { left = 0, top = 0, right = 0, bottom = 0 } = own;
  const isVector = own.fromVectorData && !realMask;
  const base = own.defaultColor ? 1 : 0;
  return {
    ...(isVector
      ? settingsOf(mask?.vectorMaskDensity, mask?.vectorMaskFeather)
      : settingsOf(mask?.userMaskDensity, mask?.userMaskFeather)),
    ...{ enabled: !own.disabled, inverted: false, base },
    async shape(density) {
      if (right <= left || bottom <= top) return undefined;
      const read = isReal ? getLayerRealMaskImageData : getLayerMaskImageData;
      const encode = (): Promise<Uint8Array> =>
        losslessFile(thinned(pixelsOf(parsing(() => read(given))), density));
      const source = await importing.addPicture(
        `${name} mask`,
        fromEdges(left, top, right, bottom),
        encode,
      );
      return {
        kind: 'image',
        source,
        offset: { x: left, y: top },
        outside: 1 - (1 - base) * density,
      };
    },
  };
}

function pathMask({ vectorMask, mask }: PsdLayer): OneMask | undefined {
  if (!vectorMask) return undefined;
  const path = fromPsdPath(vectorMask);
  return {
    ...settingsOf(mask?.vectorMaskDensity, mask?.vectorMaskFeather),
    enabled: !vectorMask.disable,
    inverted: vectorMask.invert === true,
    base: vectorMask.fillStartsWithAllPixels ? 1 : 0,
    shape: () => Promise.resolve(path.length > 0 ? { kind: 'path', path } : undefined),
  };
}

/** To begin from grey is to be less dense. */
async function maskOf({ shape, base, inverted }: OneMask, density: number): Promise<Mask> {
  const own = await shape(1);
  if (!own) return { base: base === Number(inverted) ? 1 - density : 1, parts: [] };
  if (!inverted) return { base: 1 - density, parts: [{ ...own, mode: 'add' }] };
  return invertMask({
    base: density === 1 ? 0 : density,
    parts: [{ ...own, mode: density === 1 ? 'add' : 'intersect' }],
  });
}

async function alone(layer: Layer, one: OneMask): Promise<LayerMask> {
  const { enabled, density, feather } = one;
  return {
    ...createLayerMask(layer, await maskOf(one, 1)),
    enabled,
    density,
    ...(feather > 0 && { feather }),
  };
}

/** Only the first can have a feather of its own. */
async function together(layer: Layer, first: OneMask, second: OneMask): Promise<LayerMask> {
  const soft = featherMask(await maskOf(first, first.density), 2 * first.feather);
  const last = await second.shape(second.density);
  const hidesAll = !last && second.base === Number(second.inverted);
  const mode = second.inverted ? 'subtract' : 'intersect';
  const shape = last
    ? withPart(soft, { ...last, mode })
    : hidesAll
      ? await maskOf(second, second.density)
      : soft;
  return {
    ...createLayerMask(layer, shape),
    ...(second.feather > 0 && { feather: second.feather }),
  };
}

/** Whether the path is a mask that Lozenge can hold, and not the outline of a shape. */
function isPathMask({ vectorFill, vectorMask }: PsdLayer, { kind }: Layer): boolean {
  const isCut = vectorFill && (kind === 'shape' || kind === 'path' || kind === 'image');
  return vectorMask !== undefined && !isCut && fitsDocument(vectorMask);
}

/** A layer's pixel mask and its vector mask, as parts of one. */
export async function readMask(
  given: PsdLayer,
  layer: Layer,
  importing: Importing,
): Promise<LayerMask | undefined> {
  const lose = (what: string): void => importing.losses.add(what, layer.name);
  const path = isPathMask(given, layer) ? pathMask(given) : undefined;
  const isDrawnAnew = path !== undefined || given.vectorFill !== undefined;
  if (given.vectorMask && !isDrawnAnew) {
    lose(
      given.mask?.fromVectorData
        ? 'Vector masks were turned into pixels'
        : 'Vector masks were left out',
    );
  }
  const pixels = pixelMask(given, isDrawnAnew, layer.name, importing);
  if (!path || !pixels) {
    const one = path ?? pixels;
    return one && alone(layer, one);
  }
  if (!path.enabled || !pixels.enabled) {
    lose('Masks that are switched off were left out');
    return alone(layer, path.enabled ? path : pixels);
  }
  if (path.density === 1 && path.feather === 0) return together(layer, pixels, path);
  if (pixels.feather > 0) lose('The feather of a mask also softens its vector mask');
  return together(layer, path, pixels);
}
