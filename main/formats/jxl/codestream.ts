import { damaged } from '../common/bytes/decode-error';

/** One of four ways to code a number: a constant, or an offset and a count of bits. */
type Coding = number | readonly [offset: number, bits: number];

// prettier-ignore
const CODINGS = {
  side: [[1, 9], [1, 13], [1, 18], [1, 30]],
  previewEighths: [16, 32, [1, 5], [33, 9]],
  previewSide: [[1, 6], [65, 8], [321, 10], [1345, 12]],
  ticks: [100, 1000, [1, 10], [1, 30]],
  seconds: [1, 1001, [1, 8], [1, 10]],
  loops: [0, [0, 3], [0, 16], [0, 32]],
  integerBits: [8, 10, 12, [1, 6]],
  floatBits: [32, 16, 24, [1, 6]],
  channels: [0, 1, [2, 4], [1, 12]],
  choice: [0, 1, [2, 4], [18, 6]],
  shift: [0, 3, 4, [1, 3]],
  nameLength: [0, [0, 4], [16, 5], [48, 10]],
  filter: [1, [0, 2], [3, 4], [19, 8]],
} satisfies Record<string, readonly Coding[]>;

export const CHANNEL = { alpha: 0, depth: 1, spot: 2, filterArray: 5, thermal: 6 };
const SIGNATURE_BITS = 16;

/** The lowest bit of each byte comes first. */
class Fields {
  at = SIGNATURE_BITS;

  constructor(private readonly bytes: Uint8Array) {}

  bits(count: number): number {
    let value = 0;
    for (let bit = 0; bit < count; bit++, this.at++) {
      const byte = this.bytes[this.at >> 3];
      if (byte === undefined) throw damaged('its header is cut short');
      value += ((byte >> (this.at & 7)) & 1) * 2 ** bit;
    }
    return value;
  }

  flag(): boolean {
    return this.bits(1) === 1;
  }

  number(kind: keyof typeof CODINGS): number {
    const coding = CODINGS[kind][this.bits(2)] ?? 0;
    return typeof coding === 'number' ? coding : coding[0] + this.bits(coding[1]);
  }
}

/** What the start of a codestream says, and the decoder does not tell. */
export interface CodestreamHeader {
  /** Floats count as 32. */
  readonly bits: number;
  /** The kind of each, as in `CHANNEL`. */
  readonly extraChannels: readonly number[];
  /** It is stored in the format's own colour space, which only lossy files are. */
  readonly xyb: boolean;
  /** Its colours are described by a whole profile, and not by primaries and a curve. */
  readonly hasProfile?: boolean;
}

function skipSize(fields: Fields, isPreview = false): void {
  const inEighths = fields.flag();
  const skipSide = (): number => {
    if (isPreview) return fields.number(inEighths ? 'previewEighths' : 'previewSide');
    return inEighths ? fields.bits(5) : fields.number('side');
  };
  skipSide();
  const ratio = fields.bits(3);
  if (ratio === 0) skipSide();
}

/** The orientation, the size to show it at, the preview and the animation. */
function skipPresentation(fields: Fields): void {
  fields.bits(3);
  if (fields.flag()) skipSize(fields);
  if (fields.flag()) skipSize(fields, true);
  if (!fields.flag()) return;
  for (const kind of ['ticks', 'seconds', 'loops'] as const) fields.number(kind);
  fields.flag();
}

function readBits(fields: Fields): number {
  if (!fields.flag()) return fields.number('integerBits');
  fields.number('floatBits');
  fields.bits(4);
  return 32;
}

function readChannel(fields: Fields): number {
  if (fields.flag()) return CHANNEL.alpha;
  const kind = fields.number('choice');
  readBits(fields);
  fields.number('shift');
  const nameLength = fields.number('nameLength');
  fields.at += 8 * nameLength;
  if (kind === CHANNEL.alpha) fields.flag();
  if (kind === CHANNEL.spot) fields.at += 64;
  if (kind === CHANNEL.filterArray) fields.number('filter');
  return kind;
}

export function readCodestreamHeader(start: Uint8Array): CodestreamHeader {
  const fields = new Fields(start);
  skipSize(fields);
  const allDefault = fields.flag();
  if (allDefault) return { bits: 8, extraChannels: [], xyb: true };
  if (fields.flag()) skipPresentation(fields);
  const bits = readBits(fields);
  // Whether 16-bit buffers are enough to decode it.
  fields.flag();
  const extraChannels = Array.from({ length: fields.number('channels') }, () =>
    readChannel(fields),
  );
  const xyb = fields.flag();
  const isSrgb = fields.flag();
  return { bits, extraChannels, xyb, hasProfile: !isSrgb && fields.flag() };
}
