import type { ColorSpace } from '../pixels/color/color-space';
import type { Rect, Size } from '../base/geometry/rect';
import { widestFormat, type SampleFormat } from '../pixels/pixels';
import { Hasher } from '../base/hash';
import { hashKernel, mergeKernels, type Kernel } from './kernel';
import type { DecodableSource } from './tile-decoder';

/**
 * `fused` pictures are computed inside the shader that reads them, where that is cheaper.
 * `cached` ones always get tiles of their own, and `protected` tiles are the last to be evicted.
 */
type Storage = 'fused' | 'cached' | 'protected';

interface PictureTraits extends Size {
  /** Equal keys mean equal pixels. */
  readonly key: string;
  /** How its tiles are stored. */
  readonly format: SampleFormat;
  /** The depth of the document that it belongs to. Only `f32` documents may leave 0..1. */
  readonly depth: SampleFormat;
  readonly space: ColorSpace;
  /** True when every alpha is known to be 1. */
  readonly opaque: boolean;
  readonly storage: Storage;
  /**
   * The same picture had light never been clipped at white, where that may differ. Every pass
   * carries it along, and it is only computed if an operation asks for it. See `headroom.ts`.
   */
  readonly headroom?: Picture | undefined;
}

export interface SourcePicture extends PictureTraits {
  readonly kind: 'source';
  readonly source: DecodableSource;
  readonly frame: number;
  readonly step: number;
}

export interface PassPicture extends PictureTraits {
  readonly kind: 'pass';
  readonly kernel: Required<Kernel>;
  readonly inputs: Readonly<Record<string, Input>>;
  /** `unclipped` is `computed` with no limit at white. */
  readonly result: PassResult | 'unclipped';
  readonly onlyMoves: boolean;
  readonly trivial: boolean;
  readonly effort: number;
  readonly sweep: Sweep | undefined;
  readonly changes: Rect | undefined;
  /** The part of its key that does not come from its inputs. */
  readonly recipe: string;
  /** Whether a mosaic is among the pictures that it is made from. */
  readonly readsMosaic: boolean;
}

/** Has no tiles of its own, but takes each from another picture. See `mosaic.ts`. */
export interface MosaicPicture extends PictureTraits {
  readonly kind: 'mosaic';
  /** A picture of the same size and format that has the same pixels within `rect`, which may be empty. */
  readonly over: (rect: Rect) => Picture;
}

/** A recipe for pixels. Making one costs no GPU work; the engine evaluates the parts it is asked for. */
export type Picture = SourcePicture | PassPicture | MosaicPicture;

/** In WGSL an input is `NAME(at)`, clamped to its edges, and `NAME_size()`. */
export interface Input {
  readonly picture: Picture;
  /** The regions read for an output rectangle; they may overhang. By default, the same rectangle. */
  readonly needs?: (rect: Rect) => readonly Rect[];
  /** About how many reads one output pixel makes. By default, one. */
  readonly taps?: number;
  /** How many times its read is written out in the shader, where that is more than a few. */
  readonly copies?: number;
  /** Promises that each output pixel reads only its mirror image, across and down. */
  readonly mirror?: readonly [boolean, boolean];
  /** It is read only through `NAME_four(at)`: four pixels of a row, from a multiple of four. */
  readonly byFours?: boolean;
}

/**
 * - `moved`: every value is one of the inputs', so it keeps their format, bit for bit.
 * - `computed`: f32, clamped to 0..1 except in a float document.
 * - `intermediate`: f32 with any meaning, for another pass of the same operation.
 * - a sample format: rounded to it, which only a sink may ask for.
 */
export type PassResult = 'moved' | 'computed' | 'intermediate' | SampleFormat;

/**
 * The order in which a kernel must make its pixels, because it carries work from each to the next.
 * It defines `fn start_sweep(at: vec2i)`, and is then asked once for each pixel from `at` on.
 * For `down-by-fours` it defines `fn four_pixels(at: vec2i) -> mat4x4f` in place of `pixel`.
 */
export type Sweep = 'across' | 'down' | 'down-by-fours';

export interface Pass {
  /** Defines `fn pixel(at: vec2i) -> vec4f`, and may call `size()`. */
  readonly kernel: Kernel | readonly Kernel[];
  /** The first input gives the defaults for size, depth and space. */
  readonly inputs: Readonly<Record<string, Picture | Input>>;
  readonly result: PassResult;
  readonly size?: Size;
  readonly depth?: SampleFormat;
  readonly space?: ColorSpace;
  /** By default a pass keeps opaque inputs opaque. One that can make transparency must say so. */
  readonly opaque?: boolean;
  /**
   * Promises that each output pixel is one input pixel with its alpha as it was, or is all zeros.
   * Only through such passes does a source's colour under its own transparency reach a file.
   */
  readonly onlyMoves?: boolean;
  /** So cheap that repeating it for every tap of a filter beats storing it. */
  readonly trivial?: boolean;
  /** About how many turns its loops make for one pixel, besides those that read. By default, one. */
  readonly effort?: number | undefined;
  readonly sweep?: Sweep | undefined;
  /** Outside this rectangle the output is the first input, so the pass can be left out there. */
  readonly changes?: Rect | undefined;
}

export function normaliseInputs(inputs: Pass['inputs']): Record<string, Input> {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, input]) => [
      name,
      'picture' in input ? input : { picture: input },
    ]),
  );
}

function storedFormat(result: PassResult, inputs: readonly Picture[]): SampleFormat {
  if (result === 'moved') return widestFormat(inputs.map((input) => input.format));
  return result === 'computed' || result === 'intermediate' ? 'f32' : result;
}

export function passKey(recipe: string, inputKeys: readonly string[]): string {
  return inputKeys.reduce((hasher, key) => hasher.text(key), new Hasher().text(recipe)).digest();
}

export function involvesMosaic(picture: Picture): boolean {
  return picture.kind === 'mosaic' || (picture.kind === 'pass' && picture.readsMosaic);
}

/**
 * Gives a pass the headroom of its inputs: itself over those, with the constant `HEADROOM` true if
 * its kernel has one. Rounding to a sample format ends it.
 */
function carryHeadroom(picture: PassPicture): PassPicture {
  const { kernel, result } = picture;
  const pictures = Object.values(picture.inputs).map((input) => input.picture);
  const rounds = result === 'u8' || result === 'u16';
  if (rounds || !pictures.some((input) => input.headroom)) {
    return picture.headroom ? { ...picture, headroom: undefined } : picture;
  }
  const constants = { ...kernel.constants, HEADROOM: true };
  const unclipped: PassPicture = {
    ...picture,
    kernel: 'HEADROOM' in kernel.constants ? { ...kernel, constants } : kernel,
    result: result === 'computed' ? 'unclipped' : result,
    recipe: `${picture.recipe} unclipped`,
    headroom: undefined,
  };
  return { ...picture, headroom: replaceInputs(unclipped, (input) => input.headroom ?? input) };
}

export function pass(definition: Pass): Picture {
  const inputs = normaliseInputs(definition.inputs);
  const pictures = Object.values(inputs).map((input) => input.picture);
  const [first] = pictures;
  const size = definition.size ?? first;
  const depth = definition.depth ?? first?.depth;
  const space = definition.space ?? first?.space;
  if (!size || !depth || !space) {
    throw new Error('A pass with no input must give its size, depth and space.');
  }
  const { result, onlyMoves = false, trivial = false, effort = 1 } = definition;
  const { width, height } = size;
  const kernel = mergeKernels(definition.kernel);

  const hasher = new Hasher().text(`${width} ${height} ${result} ${depth} ${space.id}`);
  hashKernel(hasher, kernel);
  const recipe = hasher.text(Object.keys(inputs).join()).digest();

  return carryHeadroom({
    kind: 'pass',
    key: passKey(
      recipe,
      pictures.map((input) => input.key),
    ),
    width,
    height,
    format: storedFormat(result, pictures),
    depth,
    space,
    opaque: definition.opaque ?? (first !== undefined && pictures.every((input) => input.opaque)),
    storage: 'fused',
    kernel,
    inputs,
    result,
    onlyMoves,
    trivial,
    effort,
    sweep: definition.sweep,
    changes: definition.changes,
    recipe,
    readsMosaic: pictures.some(involvesMosaic),
  });
}

function replaceInputs(picture: PassPicture, change: (input: Picture) => Picture): PassPicture {
  const entries = Object.entries(picture.inputs).map(
    ([name, input]) => [name, { ...input, picture: change(input.picture) }] as const,
  );
  const keys = entries.map(([, input]) => input.picture.key);
  return { ...picture, key: passKey(picture.recipe, keys), inputs: Object.fromEntries(entries) };
}

/** The same pass over other pictures, each with the size, format and traits of the one it replaces. */
export function mapInputs(picture: PassPicture, change: (input: Picture) => Picture): Picture {
  return carryHeadroom(replaceInputs(picture, change));
}

export function sourcePicture(source: DecodableSource, frame = 0, step = 1): Picture {
  return {
    kind: 'source',
    key: `${source.id}/${frame}/${step}`,
    width: Math.ceil(source.width / step),
    height: Math.ceil(source.height / step),
    format: source.format,
    depth: source.format,
    space: source.space,
    opaque: source.opaque,
    storage: 'cached',
    source,
    frame,
    step,
  };
}

export function withStorage(picture: Picture, storage: Storage): Picture {
  const { headroom } = picture;
  return { ...picture, storage, headroom: headroom && { ...headroom, storage } };
}
