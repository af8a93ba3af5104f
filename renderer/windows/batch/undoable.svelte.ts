import { sameData } from '@shared/base/same-data';

const MOST_STEPS = 200;

/** A value with undo and redo. The changes that one press or drag makes to one subject are one step. */
export class Undoable<Value> {
  #values: readonly Value[];
  #index = $state(0);
  #subject: string | undefined;

  constructor(first: Value) {
    this.#values = $state.raw([first]);
  }

  get present(): Value {
    return this.#values[this.#index] as Value;
  }

  get canUndo(): boolean {
    return this.#index > 0;
  }

  get canRedo(): boolean {
    return this.#index < this.#values.length - 1;
  }

  change(value: Value, subject?: string): void {
    if (sameData(value, this.present)) return;
    const continues = subject !== undefined && subject === this.#subject;
    const earlier = this.#values.slice(0, this.#index + (continues ? 0 : 1)).slice(-MOST_STEPS);
    // A drag that ends where it began is no step.
    const undone = continues && sameData(value, earlier.at(-1));
    this.#values = undone ? earlier : [...earlier, value];
    this.#index = this.#values.length - 1;
    this.#subject = undone ? undefined : subject;
  }

  endGesture(): void {
    this.#subject = undefined;
  }

  undo(): void {
    this.endGesture();
    if (this.canUndo) this.#index--;
  }

  redo(): void {
    this.endGesture();
    if (this.canRedo) this.#index++;
  }

  /** The present value becomes the first. */
  forget(): void {
    [this.#values, this.#index] = [[this.present], 0];
  }
}
