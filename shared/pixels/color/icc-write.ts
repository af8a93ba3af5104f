import { clamp } from '../../base/geometry/rect';
import { D50_XYZ } from './chromaticity';
import type { ColorSpace, Transfer } from './color-space';
import { transpose } from '../../base/geometry/matrix';
import type { Channel } from './transfer';

type Bytes = readonly number[];

const HEADER_BYTES = 128;

const ascii = (text: string): Bytes => Array.from(text, (letter) => letter.charCodeAt(0));
const zeros = (length: number): Bytes => new Array<number>(length).fill(0);
const short = (value: number): Bytes => [(value >> 8) & 255, value & 255];
const long = (value: number): Bytes => [...short(value >> 16), ...short(value)];
const fixed = (value: number): Bytes => long(Math.round(value * 65536));

function typed(type: string, ...parts: Bytes[]): Bytes {
  return [...ascii(type), ...zeros(4), ...parts.flat()];
}

function textTag(text: string): Bytes {
  const units = text.split('').flatMap((unit) => short(unit.charCodeAt(0)));
  return typed('mluc', long(1), long(12), ascii('enUS'), long(units.length), long(28), units);
}

function curveTag(transfer: Transfer, channel: Channel): Bytes {
  if (transfer.kind === 'sampled') {
    const levels = transfer.channels[channel].map((value) =>
      Math.round(clamp(value, 0, 1) * 65535),
    );
    return typed('curv', long(levels.length), levels.flatMap(short));
  }
  const { g, a, b, c, d, e, f } = transfer;
  // Some readers know only the shorter form.
  const [kind, values] = e === 0 && f === 0 ? [3, [g, a, b, c, d]] : [4, [g, a, b, c, d, e, f]];
  return typed('para', short(kind), zeros(2), values.flatMap(fixed));
}

function header(size: number, kind: string): Bytes {
  const start = [
    long(size),
    zeros(4),
    [4, 0x30, 0, 0],
    ascii(kind),
    // A fixed date, so that equal pictures give equal files.
    [2024, 1, 1, 0, 0, 0].flatMap(short),
    ascii('acsp'),
    zeros(28),
    D50_XYZ.flatMap(fixed),
  ].flat();
  return [...start, ...zeros(HEADER_BYTES - start.length)];
}

/** A version 4 display profile, for a space that came without one. */
export function writeIccProfile({ name, transfer, toXyz }: ColorSpace): Uint8Array {
  const [red, green, blue] = transpose(toXyz);
  return profileOf('mntrRGB XYZ ', name, {
    wtpt: typed('XYZ ', D50_XYZ.flatMap(fixed)),
    rXYZ: typed('XYZ ', red.flatMap(fixed)),
    gXYZ: typed('XYZ ', green.flatMap(fixed)),
    bXYZ: typed('XYZ ', blue.flatMap(fixed)),
    rTRC: curveTag(transfer, 0),
    gTRC: curveTag(transfer, 1),
    bTRC: curveTag(transfer, 2),
  });
}

/** From RGB to RGB. `table` has three values for each of its entries, with blue varying fastest. */
export function writeIccLink(name: string, points: number, table: readonly number[]): Uint8Array {
  const straight = [0, 1, 2].flatMap(() => typed('curv', long(0)));
  const [curvesAt, tableAt] = [32, 32 + straight.length];
  const grid = [
    ...[points, points, points, ...zeros(13), 2, ...zeros(3)],
    ...table.flatMap((value) => short(Math.round(clamp(value, 0, 1) * 65535))),
  ];
  const padding = zeros(-grid.length & 3);
  const offsets = [curvesAt, 0, 0, tableAt, tableAt + grid.length + padding.length].flatMap(long);
  return profileOf('linkRGB RGB ', name, {
    A2B0: typed('mAB ', [3, 3, 0, 0], offsets, straight, grid, padding, straight),
    pseq: typed('pseq', long(0)),
  });
}

/** `kind` is its class, then the spaces that it goes from and to. */
function profileOf(kind: string, name: string, own: Readonly<Record<string, Bytes>>): Uint8Array {
  const tags = Object.entries({ desc: textTag(name), cprt: textTag('No copyright'), ...own });
  const table = [long(tags.length)];
  const contents: Bytes[] = [];
  let size = HEADER_BYTES + 4 + tags.length * 12;
  for (const [signature, tag] of tags) {
    const padding = zeros(-tag.length & 3);
    table.push(ascii(signature), long(size), long(tag.length));
    contents.push(tag, padding);
    size += tag.length + padding.length;
  }
  return Uint8Array.from([header(size, kind), ...table, ...contents].flat());
}
