import { GpuError, isAbort } from '@shared/base/errors';
import type { Plan } from '@shared/imaging/plans/plan';
import { histogram, type Histogram } from '@shared/imaging/statistics/histogram';
import { untrack } from 'svelte';
import { toasts } from '../../ui/toasts.svelte';
import type { StackContext } from './control';

interface Subject {
  readonly context: Pick<StackContext, 'engine' | 'moving'>;
  readonly planned: { readonly input: Plan } | undefined;
  /** By default 0, which counts every pixel. */
  readonly level?: number;
}

/** Between the counts of a preview, so that a drag has the GPU nearly to itself. */
const REST_MILLISECONDS = 80;

/** Follows the histogram of a picture, for as long as the component that made it lives. */
export class InputHistogram {
  counts = $state.raw<Histogram>();
  /** Whether the counts are those of the picture at full size. */
  exact = $state(false);
  #countedKey: string | undefined;
  #previewing = $state(false);

  constructor(read: () => Subject) {
    const engine = $derived(read().context.engine);
    const moving = $derived(read().context.moving);
    const level = $derived(read().level ?? 0);
    // Every drag makes a new plan, but the input's key stays the same.
    const key = $derived(read().planned?.input.at(level).key);
    $effect(() => {
      const input = untrack(read).planned?.input;
      if (key === this.#countedKey || !engine || !input || moving || this.#previewing) return;
      const counting = new AbortController();
      const counted = { key, exact: level === 0 };
      const finished = histogram(engine, input.at(level), {
        visibleOnly: true,
        signal: counting.signal,
      }).then(
        (counts) => {
          if (counting.signal.aborted) return;
          [this.counts, this.#countedKey, this.exact] = [counts, counted.key, counted.exact];
        },
        (error: unknown) => {
          // A spent engine is replaced, and its successor counts again.
          if (isAbort(error) || error instanceof GpuError) return;
          this.#countedKey = counted.key;
          toasts.report(error);
        },
      );
      if (counted.exact) return () => counting.abort();
      // A preview is never given up, or a steady drag would show none.
      this.#previewing = true;
      void finished.then(() => setTimeout(() => (this.#previewing = false), REST_MILLISECONDS));
    });
  }
}
