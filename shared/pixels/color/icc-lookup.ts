import { vectorOf, type Vector3 } from '../../base/geometry/matrix';
import { clamp } from '../../base/geometry/rect';
import { fixed, readAnyCurve, readTags, text } from './icc-read';
import { toLinear } from './transfer';

/** Three values from 0 to 1, to three more. */
export type Stage = (values: Vector3) => Vector3;

/** What a device link or an abstract profile does. Lab is taken and given in the encoding of version 4. */
export interface IccLookup {
  readonly space: 'rgb' | 'lab';
  /** Along a side of its table. */
  readonly points: number;
  readonly map: Stage;
}

type Samples = (index: number) => number;

const SPACES: Readonly<Record<string, IccLookup['space']>> = {
  'RGB RGB ': 'rgb',
  'Lab Lab ': 'lab',
};
const PARAMETER_COUNTS = [1, 3, 4, 5, 7];
/** In a table of 16 bits, Lab's range ends at 0xff00. */
const OLD_LAB = 0xff00 / 0xffff;

function samplesAt(tag: DataView, start: number, bytes: number, count: number): Samples {
  if (start + count * bytes > tag.byteLength) throw new RangeError('The table is cut short.');
  return bytes === 1
    ? (index) => tag.getUint8(start + index) / 0xff
    : (index) => tag.getUint16(start + index * 2) / 0xffff;
}

function cellOf(value: number, points: number): { cell: number; within: number } {
  const position = clamp(value, 0, 1) * (points - 1);
  const cell = Math.min(Math.floor(position), points - 2);
  return { cell, within: position - cell };
}

function sampledCurves(samples: Samples, length: number): Stage {
  if (length < 2) throw new RangeError('A curve has too few samples.');
  return (values) =>
    vectorOf((channel) => {
      const { cell, within } = cellOf(values[channel], length);
      const at = channel * length + cell;
      return samples(at) * (1 - within) + samples(at + 1) * within;
    });
}

/** The first input varies slowest. */
function grid(tag: DataView, start: number, bytes: number, sides: Vector3): Stage {
  if (Math.min(...sides) < 2) throw new RangeError('The table has too few points.');
  const samples = samplesAt(tag, start, bytes, sides[0] * sides[1] * sides[2] * 3);
  const strides = [sides[1] * sides[2] * 3, sides[2] * 3, 3] as const;
  return (values) => {
    let corners = [{ at: 0, weight: 1 }];
    for (const axis of [0, 1, 2] as const) {
      const { cell, within } = cellOf(values[axis], sides[axis]);
      corners = corners.flatMap(({ at, weight }) => [
        { at: at + cell * strides[axis], weight: weight * (1 - within) },
        { at: at + (cell + 1) * strides[axis], weight: weight * within },
      ]);
    }
    return vectorOf((channel) =>
      corners.reduce((sum, { at, weight }) => sum + samples(at + channel) * weight, 0),
    );
  };
}

function curvesAt(tag: DataView, start: number): Stage {
  let at = start;
  const curves = [0, 1, 2].map(() => {
    const own = new DataView(tag.buffer, tag.byteOffset + at, tag.byteLength - at);
    const isTable = text(own, 0, 4) === 'curv';
    const length = isTable ? own.getUint32(8) * 2 : (PARAMETER_COUNTS[own.getUint16(8)] ?? 0) * 4;
    at += 12 + Math.ceil(length / 4) * 4;
    return readAnyCurve(own);
  });
  return (values) =>
    vectorOf((channel) => {
      const [curve, value] = [curves[channel], clamp(values[channel], 0, 1)];
      return curve ? toLinear(curve, value, 0) : value;
    });
}

function matrixAt(tag: DataView, start: number): Stage {
  const numbers = Array.from({ length: 12 }, (_, index) => fixed(tag, start + index * 4));
  return (values) =>
    vectorOf((row) =>
      values.reduce(
        (sum, value, column) => sum + value * (numbers[row * 3 + column] ?? 0),
        numbers[9 + row] ?? 0,
      ),
    );
}

function newStages(tag: DataView): { stages: Stage[]; points: number } {
  const [last, matrix, middle, table, first] = [12, 16, 20, 24, 28].map((at) => tag.getUint32(at));
  const sides = vectorOf((axis) => (table ? tag.getUint8(table + axis) : 0));
  const stages = [
    first ? curvesAt(tag, first) : [],
    table ? grid(tag, table + 20, tag.getUint8(table + 16), sides) : [],
    middle ? curvesAt(tag, middle) : [],
    matrix ? matrixAt(tag, matrix) : [],
    last ? curvesAt(tag, last) : [],
  ];
  return { stages: stages.flat(), points: Math.max(...sides) };
}

function oldStages(
  tag: DataView,
  bytes: number,
  isLab: boolean,
): { stages: Stage[]; points: number } {
  const points = tag.getUint8(10);
  const [start, inputs, outputs] =
    bytes === 1 ? [48, 256, 256] : [52, tag.getUint16(48), tag.getUint16(50)];
  const table = start + inputs * 3 * bytes;
  const scale = isLab && bytes === 2 ? OLD_LAB : 1;
  const stages: Stage[] = [
    (values) => vectorOf((channel) => values[channel] * scale),
    sampledCurves(samplesAt(tag, start, bytes, inputs * 3), inputs),
    grid(tag, table, bytes, [points, points, points]),
    sampledCurves(samplesAt(tag, table + points ** 3 * 3 * bytes, bytes, outputs * 3), outputs),
    (values) => vectorOf((channel) => values[channel] / scale),
  ];
  return { stages, points };
}

/** Undefined for a profile that is damaged, or goes from one kind of values to another. */
export function readIccLookup(bytes: Uint8Array): IccLookup | undefined {
  try {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const [space, tag] = [SPACES[text(view, 16, 8)], readTags(view).get('A2B0')];
    const type = tag && ['mAB ', 'mft1', 'mft2'].indexOf(text(tag, 0, 4));
    if (!space || !tag || type === undefined || type < 0) return undefined;
    const { stages, points } = type === 0 ? newStages(tag) : oldStages(tag, type, space === 'lab');
    return { space, points, map: (values) => stages.reduce((so, stage) => stage(so), values) };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
