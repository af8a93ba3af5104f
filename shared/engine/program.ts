import { area, sameSize, type Rect, type Size } from '../base/geometry/rect';
import type { Kernel } from './kernel';
import type { Input, PassPicture, Picture, Sweep } from './picture';

/** A pass or a scan: a kernel over named inputs. */
export interface Reader extends Size {
  readonly kernel: Required<Kernel>;
  readonly inputs: Readonly<Record<string, Input>>;
}

/** One kernel within a shader. Each input is another stage, or the number of a leaf. */
export interface Stage {
  readonly id: number;
  readonly reader: Reader | PassPicture;
  readonly inputs: ReadonlyMap<string, Stage | number>;
  /** Set when the stage only copies, in place of a pass that changes this rectangle. */
  readonly leftOut: Rect | undefined;
}

/** Passes that run as one shader. */
export interface Program {
  readonly root: Stage;
  readonly stages: readonly Stage[];
  /** The pictures that it reads from tiles. */
  readonly leaves: readonly Picture[];
  /** About how many reads and stages one output pixel costs. */
  readonly cost: number;
  /** About how many short kernels the compiler sees, once every call is written out. */
  readonly bulk: number;
  readonly sweep: Sweep | undefined;
}

/** Whether a pass reads just the pixel at its own position, or its mirror image. That needs no clamp. */
export function readsInPlace(reader: Reader, input: Input): boolean {
  const { picture, needs, mirror, taps = 1 } = input;
  return 'result' in reader && taps === 1 && (!needs || !!mirror) && sameSize(reader, picture);
}

export function sweepOf({ reader }: Stage): Sweep | undefined {
  return 'sweep' in reader ? reader.sweep : undefined;
}

export function isSmallChange(reader: Reader | PassPicture): reader is PassPicture {
  return 'changes' in reader && !!reader.changes && area(reader.changes) <= area(reader) / 2;
}

/** Whether nothing has to be computed before the program can run. */
export function readsOnlySources({ leaves }: Program): boolean {
  return leaves.every(({ kind }) => kind === 'source');
}
