import { readsInPlace, type Program, type Stage } from './program';

/**
 * A read of 8-bit tiles whose pixel is known before the kernel asks for it. Four such pixels
 * share a unit, which is then found and loaded once and held.
 */
export interface HeldRead {
  readonly stage: Stage;
  readonly name: string;
  readonly leaf: number;
  readonly mirror: readonly [boolean, boolean];
}

/** The reads that can be held when an input is asked for four pixels from a multiple of four. */
export function heldThrough(
  program: Program,
  stage: Stage,
  name: string,
  mirror: HeldRead['mirror'] = [false, false],
): HeldRead[] {
  const from = stage.inputs.get(name);
  if (typeof from !== 'number') return from ? heldWithin(program, from, mirror) : [];
  const leaf = program.leaves[from];
  const onUnits = leaf?.format === 'u8' && (!mirror[0] || leaf.width % 4 === 0);
  return onUnits ? [{ stage, name, leaf: from, mirror }] : [];
}

/** The same, when the stage itself is asked for them. */
export function heldWithin(
  program: Program,
  stage: Stage,
  [x, y]: HeldRead['mirror'] = [false, false],
): HeldRead[] {
  return Object.entries(stage.reader.inputs).flatMap(([name, input]) => {
    if (!readsInPlace(stage.reader, input)) return [];
    const [mirrorsX = false, mirrorsY = false] = input.mirror ?? [];
    return heldThrough(program, stage, name, [x !== mirrorsX, y !== mirrorsY]);
  });
}

/** Every held read of a program. `byUnits` says that its root makes four pixels at a time. */
export function heldReads(program: Program, byUnits: boolean): HeldRead[] {
  const throughFours = program.stages.flatMap((stage) =>
    Object.entries(stage.reader.inputs).flatMap(([name, { byFours }]) =>
      byFours ? heldThrough(program, stage, name) : [],
    ),
  );
  return [...(byUnits ? heldWithin(program, program.root) : []), ...throughFours];
}
