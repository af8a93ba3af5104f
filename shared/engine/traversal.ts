import { BYTES_PER_PIXEL, type SampleFormat } from '../pixels/pixels';
import { isSmallChange, type Program } from './program';

export const UNIT_BYTES = 16;

/** Up to these bulks, a program is written out sixteen times or four. */
const MAX_BULK_AT_ONCE = 12;
const MAX_BULK_UNROLLED = 24;

/** How the invocations of a pass share out its tiles. */
export interface Traversal {
  /** A step is one unit, or the four of a kernel that works by fours. */
  readonly pixelsPerStep: number;
  readonly workgroup: readonly [number, number];
  /** Whether an invocation goes along a row, or else down a column. */
  readonly across: boolean;
  /** In steps. */
  readonly runLength: number;
  /** Whether a run is read whole before it is written. It makes the shader four times as long. */
  readonly atOnce: boolean;
  /** Whether the pixels of a unit are made without a loop, which does the same to its length. */
  readonly unrolled: boolean;
}

/** A program with a small change in it runs on few tiles, where a quick start matters most. */
function isLocal({ stages }: Program): boolean {
  return stages.some(({ reader, leftOut }) => !leftOut && isSmallChange(reader));
}

type Spread = Pick<Traversal, 'workgroup' | 'runLength'>;

/** SwiftShader starts each invocation slowly, so it gets long ones. */
function softwareSpread({ sweep }: Program, pixelsPerStep: number): Spread {
  return sweep === 'across'
    ? { workgroup: [1, 8], runLength: 256 / pixelsPerStep }
    : { workgroup: [16, 1], runLength: 64 };
}

/**
 * A GPU wants short invocations whose neighbours use neighbouring memory. A sweep has to warm up at
 * the start of every run, so it gets long ones where that holds: down columns.
 */
function hardwareSpread(program: Program, pixelsPerStep: number): Spread {
  const { sweep } = program;
  if (sweep === 'across') {
    return { workgroup: [64 / pixelsPerStep, 2 * pixelsPerStep], runLength: 4 };
  }
  if (sweep) return { workgroup: [64, 2], runLength: 32 };
  return { workgroup: [64, 4], runLength: isLocal(program) ? 1 : 4 };
}

export function traversalOf(program: Program, output: SampleFormat, software: boolean): Traversal {
  const { sweep, bulk } = program;
  const pixelsPerStep = sweep === 'down-by-fours' ? 4 : UNIT_BYTES / BYTES_PER_PIXEL[output];
  return {
    ...(software ? softwareSpread : hardwareSpread)(program, pixelsPerStep),
    pixelsPerStep,
    across: sweep === 'across',
    atOnce: !software && !sweep && !isLocal(program) && bulk <= MAX_BULK_AT_ONCE,
    // SwiftShader compiles slowly, and gains much only where a loop would carry a sweep's sums.
    unrolled:
      (!software || (sweep !== undefined && !isLocal(program))) && bulk <= MAX_BULK_UNROLLED,
  };
}
