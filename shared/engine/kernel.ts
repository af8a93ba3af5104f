import { LRUCache } from 'lru-cache';
import { Hasher } from '../base/hash';

type Two = readonly [number, number];
type Three = readonly [number, number, number];
type Four = readonly [number, number, number, number];

/** A plain number is an `f32`, a plain list a `vec2f`, `vec3f` or `vec4f`. */
export type Uniform = number | boolean | Two | Three | Four | { readonly ints: readonly number[] };

/** An `i32`, `vec2i`, `vec3i` or `vec4i`. */
export function ints(...values: readonly [number] | Two | Three | Four): Uniform {
  return { ints: values };
}

/** It must not change once a kernel has it. */
export type Table = Float32Array | Int32Array;

/** A piece of WGSL and the values that it names. A pass may be made of several. */
export interface Kernel {
  readonly code: string;
  /** Read as `params.NAME`. Changing one costs nothing. */
  readonly params?: Readonly<Record<string, Uniform>>;
  /** Read as `NAME`; numbers are whole. Changing one compiles another shader. */
  readonly constants?: Readonly<Record<string, number | boolean>>;
  /** Read as `NAME(index)`. Sent with every dispatch, so anything large belongs in an input. */
  readonly tables?: Readonly<Record<string, Table>>;
}

export function mergeKernels(kernels: Kernel | readonly Kernel[]): Required<Kernel> {
  return [kernels].flat().reduce<Required<Kernel>>(
    (merged, kernel) => ({
      code: `${merged.code}${kernel.code}\n`,
      params: { ...merged.params, ...kernel.params },
      constants: { ...merged.constants, ...kernel.constants },
      tables: { ...merged.tables, ...kernel.tables },
    }),
    { code: '', params: {}, constants: {}, tables: {} },
  );
}

const codeDigests = new LRUCache<string, string>({
  max: 512,
  memoMethod: (code) => new Hasher().text(code).digest(),
});
const tableDigests = new WeakMap<Table, string>();

export function codeDigest(code: string): string {
  return codeDigests.memo(code);
}

function tableDigest(table: Table): string {
  const digest = tableDigests.get(table) ?? new Hasher().words(table).digest();
  tableDigests.set(table, digest);
  return digest;
}

export function hashKernel(hasher: Hasher, kernel: Required<Kernel>): void {
  hasher.text(codeDigest(kernel.code)).text(JSON.stringify([kernel.params, kernel.constants]));
  for (const [name, table] of Object.entries(kernel.tables)) {
    hasher.text(name).text(tableDigest(table));
  }
}
