import { GpuError, isAbort } from '@shared/base/errors';
import type { Plan } from '@shared/imaging/plans/plan';
import { histogram, type Histogram } from '@shared/imaging/statistics/histogram';
import { untrack } from 'svelte';
import { toasts } from '../../ui/toasts.svelte';
import type { StackContext } from './control';

interface Subject {
  readonly context: Pick<StackContext, 'engine' | 'moving'>;
  readonly planned: { readonly input: Plan } | undefined;
}

/** Follows the histogram of a picture, for as long as the component that made it lives. */
export class InputHistogram {
  counts = $state.raw<Histogram>();
  #countedKey: string | undefined;

  constructor(read: () => Subject) {
    const engine = $derived(read().context.engine);
    const moving = $derived(read().context.moving);
    // Every drag makes a new plan, but the input's key stays the same.
    const key = $derived(read().planned?.input.at(0).key);
    $effect(() => {
      const input = untrack(read).planned?.input;
      if (key === this.#countedKey || !engine || !input || moving) return;
      const counting = new AbortController();
      histogram(engine, input.at(0), { visibleOnly: true, signal: counting.signal }).then(
        (counts) => {
          if (!counting.signal.aborted) [this.counts, this.#countedKey] = [counts, key];
        },
        (error: unknown) => {
          // A spent engine is replaced, and its successor counts again.
          if (!isAbort(error) && !(error instanceof GpuError)) toasts.report(error);
        },
      );
      return () => counting.abort();
    });
  }
}
