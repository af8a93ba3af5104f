import { enclose, type Rect } from '../base/geometry/rect';
import type { Program } from './program';
import type { Table, Uniform } from './kernel';
import { REQUEST_SLOT, SlotLayout } from './slot-layout';
import type { TileSet } from './tile-set';
import { UNIT_BYTES } from './traversal';

/** Lays out the `slots` and `words` of `shaders/engine/tile-pool.wgsl` for one dispatch. */
export class DispatchData {
  readonly slots: Int32Array;
  /** One after another, they are the `words`. */
  readonly tables: Table[] = [];
  #wordCount = 0;

  constructor(program: Program, leaves: readonly TileSet[]) {
    const layout = new SlotLayout(program);
    this.slots = new Int32Array(layout.count * 4);
    leaves.forEach((tiles, leaf) => {
      this.#set(layout.ofLeaf(leaf), this.#addPageTable(tiles));
    });
    for (const stage of program.stages) {
      const { width, height, inputs, kernel } = stage.reader;
      this.#set(layout.of(stage, 'size'), [width, height]);
      for (const [name, { picture }] of Object.entries(inputs)) {
        this.#set(layout.of(stage, `input ${name}`), [picture.width, picture.height]);
      }
      for (const [name, value] of Object.entries(kernel.params)) {
        this.#setUniform(layout.of(stage, `param ${name}`), value);
      }
      for (const [name, table] of Object.entries(kernel.tables)) {
        this.#set(layout.of(stage, `table ${name}`), [this.#addTable(table)]);
      }
    }
  }

  setRegion({ x, y, width, height }: Rect): void {
    this.#set(REQUEST_SLOT, [x, y, width, height]);
  }

  setJobs(jobs: Int32Array): void {
    this.#set(REQUEST_SLOT, [this.#addTable(jobs)]);
  }

  #set(slot: number, values: readonly number[]): void {
    this.slots.set(values, slot * 4);
  }

  #setUniform(slot: number, value: Uniform): void {
    if (typeof value === 'boolean') this.#set(slot, [Number(value)]);
    else if (typeof value === 'object' && 'ints' in value) this.#set(slot, value.ints);
    else new Float32Array(this.slots.buffer).set([value].flat(), slot * 4);
  }

  #addTable(table: Table): number {
    this.tables.push(table);
    this.#wordCount += table.length;
    return this.#wordCount - table.length;
  }

  /** The table spans only the tiles in use. Returns where tile 0,0 would be, and its row length. */
  #addPageTable(tiles: TileSet): [number, number] {
    const { columns } = tiles.grid;
    const cells = tiles.indices.map((index) => ({
      index,
      x: index % columns,
      y: Math.floor(index / columns),
      width: 1,
      height: 1,
    }));
    if (cells.length === 0) return [this.#addTable(new Int32Array(1)), 0];
    const span = enclose(cells);
    const table = new Int32Array(span.width * span.height);
    for (const { index, x, y } of cells) {
      table[(y - span.y) * span.width + x - span.x] = tiles.offset(index) / UNIT_BYTES;
    }
    return [this.#addTable(table) - span.y * span.width - span.x, span.width];
  }
}
