import fillTiles from '@shaders/engine/fill-tiles.wgsl?raw';
import outputUnit from '@shaders/engine/output-unit.wgsl?raw';
import runAtOnce from '@shaders/engine/run-at-once.wgsl?raw';
import runByFours from '@shaders/engine/run-by-fours.wgsl?raw';
import runInTurn from '@shaders/engine/run-in-turn.wgsl?raw';
import tilePool from '@shaders/engine/tile-pool.wgsl?raw';
import { BYTES_PER_PIXEL, type SampleFormat } from '../pixels/pixels';
import { withoutDeadBranches } from './dead-branches';
import { codeDigest } from './kernel';
import { readsInPlace, sweepOf, type Program } from './program';
import { heldReads, heldWithin } from './held-units';
import { SlotLayout } from './slot-layout';
import { heldName, holding, settle, stageSource, sweptName, uniformType } from './stage-source';
import { traversalOf, UNIT_BYTES, type Traversal } from './traversal';

export interface ShaderShape {
  readonly tileSize: number;
  /** Whether the adapter runs on the CPU. */
  readonly software: boolean;
}

/** The entry point of a scan, which brings its own. */
export const SCAN_ENTRY = 's0_main';
export const FILL_ENTRY = 'fill_tiles';

/** Tells apart the programs that need different shaders, without generating them. */
export function shaderSignature(
  program: Program,
  shape: ShaderShape,
  output: SampleFormat | undefined,
): string {
  const stages = program.stages.map((stage) => {
    const { code, constants, params, tables } = stage.reader.kernel;
    return [
      codeDigest(code),
      constants,
      settle(stage),
      Object.entries(params).map(([name, value]) => name + uniformType(value)),
      Object.entries(tables).map(([name, table]) => [name, table instanceof Float32Array]),
      [...stage.inputs].map(([name, from]) => [name, typeof from === 'number' ? from : [from.id]]),
      Object.values(stage.reader.inputs).map((input) => [
        readsInPlace(stage.reader, input),
        input.byFours,
      ]),
    ];
  });
  return JSON.stringify([
    output,
    output && traversalOf(program, output, shape.software),
    program.leaves.map((leaf) => leaf.format),
    heldReads(program, output === 'u8').map((read) => [heldName(read), read.mirror]),
    stages,
  ]);
}

/** Defines `write_run`, which connects the root to `fill-tiles.wgsl`. */
function runSource(
  program: Program,
  output: SampleFormat,
  { atOnce, unrolled }: Traversal,
  layout: SlotLayout,
): string[] {
  const sweeps = program.stages.filter(sweepOf);
  const startRun = `fn start_run(at: vec2i) { ${sweeps.map(({ id }) => `s${id}_start_sweep(at);`).join(' ')} }`;
  if (program.sweep === 'down-by-fours') return [startRun, runByFours];
  const fused = sweeps.filter((stage) => stage !== program.root);
  const sweepOn = fused.map((stage) => `${sweptName(stage)} = s${stage.id}_stage_result(at);`);
  const held = output === 'u8' ? heldWithin(program, program.root) : [];
  const { load, advance } = holding(held, layout);
  // Packing rounds by itself.
  const outputPixel = output === 'f32' ? 's0_stage_result' : 's0_pixel';
  return [
    startRun,
    ...fused.map((stage) => `var<private> ${sweptName(stage)}: vec4f;`),
    `const UNROLLED = ${unrolled};`,
    `fn start_unit(at: vec2i) { ${load} }`,
    `fn output_pixel(at: vec2i) -> vec4f { ${sweepOn.join(' ')} let color = ${outputPixel}(at); ${advance} return color; }`,
    outputUnit,
    atOnce ? runAtOnce : runInTurn,
  ];
}

/**
 * One shader for a whole program. The root's kernel comes first, so that the compiler's line
 * numbers are its own. With an `output` the shader fills tiles; without, the root is a scan.
 */
export function shaderSource(
  program: Program,
  shape: ShaderShape,
  output: SampleFormat | undefined,
): string {
  const layout = new SlotLayout(program);
  const held = heldReads(program, output === 'u8');
  const parts = program.stages.map((stage) => stageSource(stage, { program, layout, held }));
  const slots = Array.from({ length: layout.count }, (_, slot) => slot);
  parts.push(
    `const TILE_SIZE = ${shape.tileSize};`,
    `const SOFTWARE = ${shape.software};`,
    `const SLOT_COUNT = ${layout.count};`,
    ...slots.map((slot) => `var<private> slot_${slot}: vec4i;`),
    `fn load_slots() { ${slots.map((slot) => `slot_${slot} = slots[${slot}];`).join(' ')} }`,
    ...held.map((read) => `var<private> ${heldName(read)}: vec4u;`),
    tilePool,
  );
  if (!output) {
    return parts.join('\n').replace(new RegExp(`fn ${SCAN_ENTRY}\\b[^{]*\\{`), '$& load_slots();');
  }
  const traversal = traversalOf(program, output, shape.software);
  const source = [
    ...parts,
    `const PIXELS_PER_UNIT = ${UNIT_BYTES / BYTES_PER_PIXEL[output]};`,
    `const PIXELS_PER_STEP = ${traversal.pixelsPerStep};`,
    `const WORKGROUP = vec2u(${traversal.workgroup.join(', ')});`,
    `const RUN_ACROSS = ${traversal.across};`,
    `const RUN_LENGTH = ${traversal.runLength};`,
    fillTiles,
    ...runSource(program, output, traversal, layout),
  ];
  return withoutDeadBranches(source.join('\n'));
}
