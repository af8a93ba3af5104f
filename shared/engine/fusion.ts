import copyCode from '@shaders/passes/copy.wgsl?raw';
import { area } from '../base/geometry/rect';
import { mergeKernels } from './kernel';
import type { Input, PassPicture, Picture } from './picture';
import { isSmallChange, readsInPlace, type Program, type Reader, type Stage } from './program';

/** These bound the size of a shader, and with it the time that it takes to compile. */
const MAX_STAGES = 24;
const MAX_BULK = 110;
const CHARACTERS_OF_A_KERNEL = 3000;
const MOST_READS_WRITTEN_OUT = 16;

/** Whether a reader visits the pixels of an input more than once each. */
function rereads(reader: Reader, { picture, taps = 1 }: Input): boolean {
  return taps > 1 && taps * area(reader) > 1.25 * area(picture);
}

function bulkOf({ kernel, inputs }: Reader): number {
  const reads = Object.values(inputs).map(({ taps = 1 }) => Math.min(taps, MOST_READS_WRITTEN_OUT));
  return Math.ceil(Math.max(kernel.code.length / CHARACTERS_OF_A_KERNEL, ...reads));
}

function effortOf(reader: Reader | PassPicture): number {
  return 'effort' in reader ? reader.effort : 1;
}

const COPY = mergeKernels({ code: copyCode });

/** A copy of the first input, in place of a pass that changes only a small part of it. */
function withoutSmallChange(reader: Reader | PassPicture): PassPicture | undefined {
  if (!isSmallChange(reader)) return undefined;
  const [source] = Object.values(reader.inputs);
  return source && { ...reader, kernel: COPY, inputs: { source } };
}

/** How the shader uses a stage. */
interface Use {
  /** For one output pixel. */
  readonly calls: number;
  readonly copies: number;
  /** Whether its pixels are asked for more than once each. */
  readonly repeated: boolean;
  /** Whether they are asked for in the order in which the output is written. */
  readonly inOrder: boolean;
}

function suitsInlining(
  { storage, trivial, sweep }: PassPicture,
  { repeated, inOrder }: Use,
): boolean {
  return (
    storage === 'fused' && (trivial || !repeated) && (!sweep || (inOrder && sweep === 'across'))
  );
}

/** Draws as many upstream passes into `root`'s shader as can run there without repeating work. */
export function fuse(
  root: Reader | PassPicture,
  enabled: boolean,
  leaveOutSmallChanges = false,
): Program {
  const stages: Stage[] = [];
  const leaves: Picture[] = [];
  let cost = 0;
  let bulk = 0;
  let sweep = 'sweep' in root ? root.sweep : undefined;

  const addLeaf = (picture: Picture): number => {
    const known = leaves.findIndex((leaf) => leaf.key === picture.key);
    return known >= 0 ? known : leaves.push(picture) - 1;
  };

  const addStage = (given: Reader, { calls, copies, repeated, inOrder }: Use): Stage => {
    const inputs = new Map<string, Stage | number>();
    const copy = leaveOutSmallChanges ? withoutSmallChange(given) : undefined;
    const reader = copy ?? given;
    const stage = { id: stages.length, reader, inputs, leftOut: copy?.changes };
    stages.push(stage);
    cost += calls * effortOf(reader);
    bulk += copies * bulkOf(reader);
    for (const [name, input] of Object.entries(reader.inputs)) {
      const { picture, taps = 1 } = input;
      const use = {
        calls: calls * taps,
        copies: copies * (input.copies ?? 1),
        repeated: repeated || rereads(reader, input),
        inOrder: inOrder && !input.mirror && readsInPlace(reader, input),
      };
      const inline =
        enabled &&
        picture.kind === 'pass' &&
        stages.length < MAX_STAGES &&
        bulk + use.copies * bulkOf(picture) <= MAX_BULK &&
        suitsInlining(picture, use);
      if (inline) sweep ??= picture.sweep;
      if (!inline) cost += use.calls;
      inputs.set(name, inline ? addStage(picture, use) : addLeaf(picture));
    }
    return stage;
  };

  const rootStage = addStage(root, {
    calls: 1,
    copies: 1,
    repeated: false,
    inOrder: 'sweep' in root,
  });
  return { root: rootStage, stages, leaves, cost, bulk, sweep };
}
