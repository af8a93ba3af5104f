import {
  gammaTransfer,
  sampledTransfer,
  type ColorSpace,
  type Transfer,
  type ColorModel,
} from './color-space';
import { invert, transpose, type Matrix3, type Vector3 } from '../../base/geometry/matrix';
import { CHANNELS, spaceOf } from './named-spaces';
import { toLinear } from './transfer';

interface IccProfile {
  readonly description: string;
  readonly model: ColorModel | undefined;
  /** Present for an RGB profile made of a matrix and curves, as nearly all are. */
  readonly space?: ColorSpace | undefined;
  /** Present for a grey profile: from a value to its luminance. */
  readonly greyCurve?: Transfer | undefined;
  /** Whether it has a look-up table from its own values to a connection space. */
  readonly hasTable: boolean;
}

type Tags = ReadonlyMap<string, DataView>;

const HEADER_BYTES = 128;
const MAX_DESCRIPTION = 200;
const MODELS: Readonly<Record<string, ColorModel>> = {
  'RGB ': 'rgb',
  GRAY: 'grey',
  CMYK: 'cmyk',
  'Lab ': 'lab',
};

export function text(view: DataView, at: number, length: number, unit: 1 | 2 = 1): string {
  const codes = Array.from({ length: Math.min(length, MAX_DESCRIPTION) }, (_, index) =>
    unit === 1 ? view.getUint8(at + index) : view.getUint16(at + index * 2),
  );
  return String.fromCharCode(...codes);
}

export function fixed(view: DataView, at: number): number {
  return view.getInt32(at) / 65536;
}

export function readTags(view: DataView): Tags {
  const tags = new Map<string, DataView>();
  for (let index = 0; index < view.getUint32(HEADER_BYTES); index++) {
    const entry = HEADER_BYTES + 4 + index * 12;
    const [start, length] = [view.getUint32(entry + 4), view.getUint32(entry + 8)];
    if (start + length > view.byteLength) continue;
    tags.set(text(view, entry, 4), new DataView(view.buffer, view.byteOffset + start, length));
  }
  return tags;
}

function readDescription(tag: DataView | undefined): string {
  if (!tag) return '';
  if (text(tag, 0, 4) === 'desc')
    return text(tag, 12, Math.min(tag.getUint32(8), tag.byteLength - 12));
  if (text(tag, 0, 4) !== 'mluc') return '';
  const count = Math.min(tag.getUint32(8), (tag.byteLength - 16) / 12);
  const records = Array.from({ length: count }, (_, index) => 16 + index * 12);
  const record = records.find((at) => text(tag, at, 2) === 'en') ?? 16;
  return text(tag, tag.getUint32(record + 8), tag.getUint32(record + 4) >> 1, 2);
}

function readTableCurve(tag: DataView): Transfer {
  const count = tag.getUint32(8);
  if (count < 2) return gammaTransfer(count === 0 ? 1 : tag.getUint16(12) / 256);
  const level = (index: number): number =>
    tag.getUint16(12 + Math.min(index, count - 1) * 2) / 65535;
  return sampledTransfer((encoded) => {
    const position = encoded * (count - 1);
    const index = Math.floor(position);
    return level(index) + (level(index + 1) - level(index)) * (position - index);
  });
}

function readParametricCurve(tag: DataView): Transfer | undefined {
  const kind = tag.getUint16(8);
  const length = [1, 3, 4, 5, 7][kind];
  if (length === undefined) return undefined;
  const values = Array.from({ length }, (_, index) => fixed(tag, 12 + index * 4));
  const [g = 1, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = values;
  // In the short forms the toe is flat, and `c` is an offset.
  if (kind < 3) return { ...gammaTransfer(g), a, b, d: Math.max(-b / a, 0), e: c, f: c };
  return { kind: 'parametric', g, a, b, c, d, e, f };
}

/** It may have any shape. */
export function readAnyCurve(tag: DataView): Transfer | undefined {
  const type = text(tag, 0, 4);
  if (type === 'curv') return readTableCurve(tag);
  return type === 'para' ? readParametricCurve(tag) : undefined;
}

function readCurve(tag: DataView | undefined): Transfer | undefined {
  const curve = tag && readAnyCurve(tag);
  if (!curve) return undefined;
  if (curve.kind === 'parametric' && !(curve.g > 0 && curve.a > 0)) return undefined;
  const [black, white] = [toLinear(curve, 0, 0), toLinear(curve, 1, 0)];
  return white > black && white < 2 ? curve : undefined;
}

function readPrimaries(tags: Tags): Matrix3 | undefined {
  const [red, green, blue] = ['rXYZ', 'gXYZ', 'bXYZ'].map((name): Vector3 | undefined => {
    const tag = tags.get(name);
    return tag && [fixed(tag, 8), fixed(tag, 12), fixed(tag, 16)];
  });
  if (!red || !green || !blue) return undefined;
  const matrix = transpose([red, green, blue]);
  return invert(matrix).flat().every(Number.isFinite) ? matrix : undefined;
}

function readSpace(tags: Tags, name: string): ColorSpace | undefined {
  const [red, green, blue] = ['rTRC', 'gTRC', 'bTRC'].map((tag) => readCurve(tags.get(tag)));
  const toXyz = readPrimaries(tags);
  if (!red || !green || !blue || !toXyz) return undefined;
  const curves = [red, green, blue] as const;
  const shared =
    red.kind === 'parametric' &&
    CHANNELS.every((channel) => JSON.stringify(curves[channel]) === JSON.stringify(red));
  const transfer = shared
    ? red
    : sampledTransfer((encoded, channel) => toLinear(curves[channel], encoded, 0));
  return spaceOf(name, transfer, toXyz);
}

function readGreyCurve(tags: Tags, givesLightness: boolean): Transfer | undefined {
  const curve = readCurve(tags.get('kTRC'));
  if (!curve || !givesLightness) return curve;
  return sampledTransfer((encoded) => {
    const lightness = toLinear(curve, encoded, 0) * 100;
    return lightness > 8 ? ((lightness + 16) / 116) ** 3 : lightness / 903.3;
  });
}

/** Undefined if the bytes are not a whole profile. */
export function readIccProfile(bytes: Uint8Array): IccProfile | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  try {
    if (text(view, 36, 4) !== 'acsp') return undefined;
    const tags = readTags(view);
    const description =
      readDescription(tags.get('desc'))
        .replace(/\p{Cc}.*/su, '')
        .trim() || 'Unnamed profile';
    const model = MODELS[text(view, 16, 4)];
    return {
      description,
      model,
      space: model === 'rgb' ? readSpace(tags, description) : undefined,
      greyCurve: model === 'grey' ? readGreyCurve(tags, text(view, 20, 4) === 'Lab ') : undefined,
      hasTable: tags.has('A2B0'),
    };
  } catch (error) {
    // A DataView refuses every read beyond its tag.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
