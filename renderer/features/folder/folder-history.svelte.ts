import type { Picture } from './picture.svelte';

/** Something that was done to any number of pictures at once. */
export interface FolderStep {
  readonly label: string;
  /** Where pictures' own histories stood before it and after it. */
  readonly places: ReadonlyMap<Picture, { readonly before: number; readonly after: number }>;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

/** Undo for ratings, and for edits that went to several pictures. Each picture has its own besides. */
export class FolderHistory {
  #steps = $state.raw<readonly FolderStep[]>([]);
  #done = $state(0);

  add(step: FolderStep): void {
    this.#steps = [...this.#steps.slice(0, this.#done), step];
    this.#done++;
  }

  /** While a picture is being edited, what was done to it since then comes first. */
  next(way: 'undo' | 'redo', editing: Picture | undefined): FolderStep | undefined {
    const step = this.#steps[way === 'undo' ? this.#done - 1 : this.#done];
    if (!step || !editing) return step;
    const place = step.places.get(editing)?.[way === 'undo' ? 'after' : 'before'];
    const { index = 0, draft } = editing.history ?? {};
    return place === index && !draft ? step : undefined;
  }

  async go(way: 'undo' | 'redo'): Promise<void> {
    const step = this.next(way, undefined);
    if (!step) return;
    this.#done += way === 'undo' ? -1 : 1;
    await step[way]();
  }
}
