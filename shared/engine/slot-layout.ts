import type { Program, Stage } from './program';

/** Slot 0 holds a scan's region, or where a fill's jobs start. */
export const REQUEST_SLOT = 0;

/** Gives each uniform value of a program a `vec4i` slot, the same in the shader and on the host. */
export class SlotLayout {
  readonly count: number;
  readonly #slots = new Map<string, number>();

  constructor(program: Program) {
    let next = this.ofLeaf(program.leaves.length);
    for (const { id, reader } of program.stages) {
      const names = [
        'size',
        ...Object.keys(reader.inputs).map((name) => `input ${name}`),
        ...Object.keys(reader.kernel.params).map((name) => `param ${name}`),
        ...Object.keys(reader.kernel.tables).map((name) => `table ${name}`),
      ];
      for (const name of names) this.#slots.set(`${id} ${name}`, next++);
    }
    this.count = next;
  }

  ofLeaf(leaf: number): number {
    return REQUEST_SLOT + 1 + leaf;
  }

  of(stage: Stage, name: string): number {
    const slot = this.#slots.get(`${stage.id} ${name}`);
    if (slot === undefined) throw new Error(`Stage ${stage.id} has no slot for ${name}.`);
    return slot;
  }
}
