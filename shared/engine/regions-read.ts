import { clampToEdges, intersect, type Rect } from '../base/geometry/rect';
import type { Program, Stage } from './program';

type Visitor = (from: Stage | number, wanted: readonly Rect[]) => void;

/** Tells `visit` which regions of each stage and leaf are read to produce `wanted`. */
function trace(from: Stage | number, wanted: readonly Rect[], visit: Visitor): void {
  visit(from, wanted);
  if (typeof from === 'number') return;
  for (const [name, { picture, needs }] of Object.entries(from.reader.inputs)) {
    const needed = (needs ? wanted.flatMap(needs) : wanted).map((rect) =>
      clampToEdges(rect, picture),
    );
    const input = from.inputs.get(name);
    if (input !== undefined) trace(input, needed, visit);
  }
}

/** For each leaf, the regions that the program reads to produce `rects`. */
export function leafRegions(program: Program, rects: readonly Rect[]): Rect[][] {
  const regions = program.leaves.map((): Rect[] => []);
  trace(program.root, rects, (from, wanted) => {
    if (typeof from === 'number') regions[from] = regions[from]?.concat(wanted) ?? [];
  });
  return regions;
}

/** Whether a pass that the program leaves out would have changed `rect`. */
export function missesChanges(program: Program, rect: Rect): boolean {
  if (!program.stages.some(({ leftOut }) => leftOut)) return false;
  let misses = false;
  trace(program.root, [rect], (from, wanted) => {
    const changes = typeof from === 'number' ? undefined : from.leftOut;
    misses ||= changes !== undefined && wanted.some((part) => intersect(part, changes));
  });
  return misses;
}
