import { readsInPlace, sweepOf, type Program, type Stage } from './program';
import { heldThrough, type HeldRead } from './held-units';
import type { Uniform } from './kernel';
import type { SlotLayout } from './slot-layout';
import { prefixNames } from './wgsl-names';

/** What the stages of one shader share. */
export interface Assembly {
  readonly program: Program;
  readonly layout: SlotLayout;
  readonly held: readonly HeldRead[];
}

export function uniformType(value: Uniform): string {
  if (typeof value === 'number') return 'f32';
  if (typeof value === 'boolean') return 'bool';
  if (!('ints' in value)) return `vec${value.length}f`;
  return value.ints.length === 1 ? 'i32' : `vec${value.ints.length}i`;
}

function uniformExpression(value: Uniform, slot: number): string {
  const word = `slot_${slot}`;
  if (typeof value === 'boolean') return `${word}.x != 0`;
  if (typeof value === 'number') return `bitcast<f32>(${word}.x)`;
  if ('ints' in value) return `${word}.${'xyzw'.slice(0, value.ints.length)}`;
  return `bitcast<${uniformType(value)}>(${word}.${'xyzw'.slice(0, value.length)})`;
}

/** What a stage does to its pixel so that fusing it gives the value that storing it would. */
export function settle({ reader }: Stage): string {
  if (!('result' in reader) || reader.sweep === 'down-by-fours') return '';
  const { result, depth } = reader;
  const pixel = 'pixel(at)';
  if (result === 'moved' || result === 'intermediate' || result === 'f32') return pixel;
  if (result === 'unclipped') return `limit_light(${pixel})`;
  if (result !== 'computed') return `unpack_${result}(pack_${result}(${pixel}))`;
  return depth === 'f32' ? `limit_alpha(${pixel})` : `limit(${pixel})`;
}

/** Where the current pixel of a fused sweep waits for its reader. */
export function sweptName({ id }: Stage): string {
  return `swept_${id}`;
}

export function heldName({ stage, name }: HeldRead): string {
  return `held_${stage.id}_${name}`;
}

/** Statements that load the units for the four pixels from `at`, and that move on by one pixel. */
export function holding(
  reads: readonly HeldRead[],
  layout: SlotLayout,
): { load: string; advance: string } {
  const load = reads.map((read) => {
    const size = `slot_${layout.of(read.stage, `input ${read.name}`)}.xy`;
    const leaf = `slot_${layout.ofLeaf(read.leaf)}`;
    return `${heldName(read)} = load_unit(${leaf}, at, ${size}, vec2(${read.mirror.join()}));`;
  });
  const advance = reads.map((read) => `${heldName(read)} = ${heldName(read)}.yzwx;`);
  return { load: load.join(' '), advance: advance.join(' ') };
}

function readInput(stage: Stage, name: string, { program, layout, held }: Assembly): string {
  const heldRead = held.find((read) => read.stage === stage && read.name === name);
  if (heldRead) return `unpack_u8(${heldName(heldRead)}.x)`;
  const [from, input] = [stage.inputs.get(name), stage.reader.inputs[name]];
  const inPlace = input && readsInPlace(stage.reader, input);
  const inside = inPlace ? 'at' : `clamp_to_size(at, ${name}_size())`;
  if (typeof from === 'object' && sweepOf(from)) return sweptName(from);
  return typeof from === 'number'
    ? `load_${program.leaves[from]?.format ?? ''}(slot_${layout.ofLeaf(from)}, ${inside})`
    : `s${from?.id ?? ''}_stage_result(${inside})`;
}

/** Defines `NAME_four`, and `NAME_packed`, which gives the same pixels as words of 8-bit values. */
function readFour(stage: Stage, name: string, { program, layout }: Assembly): string {
  const reads = heldThrough(program, stage, name);
  const { load, advance } = holding(reads, layout);
  const start = `let at = vec2i(wanted.x, clamp(wanted.y, 0, ${name}_size().y - 1)); ${load}`;
  const columns = [0, 1, 2, 3];
  const pixels = columns.map((x) => `four[${x}] = ${name}(at + vec2i(${x}, 0)); ${advance}`);
  const stored = reads.find((read) => read.stage === stage);
  const packed = stored
    ? `${start} return ${heldName(stored)};`
    : `let four = ${name}_four(wanted); return vec4u(${columns.map((x) => `pack_u8(four[${x}])`).join()});`;
  return `
    fn ${name}_four(wanted: vec2i) -> mat4x4f { ${start} var four: mat4x4f; ${pixels.join(' ')} return four; }
    fn ${name}_packed(wanted: vec2i) -> vec4u { ${packed} }`;
}

/** Declares everything that a kernel may name without declaring it. */
function prelude(stage: Stage, assembly: Assembly): string[] {
  const { layout } = assembly;
  const { kernel } = stage.reader;
  const lines = [`fn size() -> vec2i { return slot_${layout.of(stage, 'size')}.xy; }`];
  for (const [name, value] of Object.entries(kernel.constants)) {
    lines.push(`const ${name} = ${String(value)};`);
  }
  for (const [name, table] of Object.entries(kernel.tables)) {
    const type = table instanceof Float32Array ? 'f32' : 'i32';
    const word = `words[slot_${layout.of(stage, `table ${name}`)}.x + index]`;
    lines.push(`fn ${name}(index: i32) -> ${type} { return bitcast<${type}>(${word}); }`);
  }
  for (const [name, { byFours }] of Object.entries(stage.reader.inputs)) {
    const slot = layout.of(stage, `input ${name}`);
    lines.push(`fn ${name}_size() -> vec2i { return slot_${slot}.xy; }`);
    lines.push(`fn ${name}(at: vec2i) -> vec4f { return ${readInput(stage, name, assembly)}; }`);
    if (byFours) lines.push(readFour(stage, name, assembly));
  }
  const result = settle(stage);
  if (result) lines.push(`fn stage_result(at: vec2i) -> vec4f { return ${result}; }`);
  return lines;
}

/** A function for each parameter, and one for all of `params`. */
function paramFunctions(stage: Stage, layout: SlotLayout): string[] {
  const params = Object.entries(stage.reader.kernel.params);
  if (params.length === 0) return [];
  const members = params.map(([name, value]) => `${name}: ${uniformType(value)}`);
  const values = params.map(([name]) => `params_${name}()`);
  return [
    ...params.map(([name, value]) => {
      const read = uniformExpression(value, layout.of(stage, `param ${name}`));
      return `fn params_${name}() -> ${uniformType(value)} { return ${read}; }`;
    }),
    `struct StageParams { ${members.join(', ')} }`,
    `fn params() -> StageParams { return StageParams(${values.join(', ')}); }`,
  ];
}

/** `params.NAME` gets a function of its own: building them all at every mention is slow to compile. */
export function stageSource(stage: Stage, assembly: Assembly): string {
  const { code, params } = stage.reader.kernel;
  const lines = [code, ...prelude(stage, assembly), ...paramFunctions(stage, assembly.layout)];
  const prefix = `s${stage.id}_`;
  return prefixNames(`${lines.join('\n')}\n`, prefix).replace(
    new RegExp(`\\b${prefix}params\\b(?!\\()(?:\\.([\\p{L}\\p{N}_]+))?`, 'gu'),
    (mention, name?: string) =>
      name !== undefined && Object.hasOwn(params, name)
        ? `${prefix}params_${name}()`
        : mention.replace(`${prefix}params`, '$&()'),
  );
}
