<script lang="ts">
  import { pause } from '@shared/base/async/pause';
  import { untrack } from 'svelte';
  import { formatBytes } from '@shared/base/strings/quantities';
  import { host } from '../../platform/bridge';
  import type { Batch } from './batch.svelte';
  import { bandsOf, totalOf } from './size-estimate';

  let { batch }: { batch: Batch } = $props();

  /** The selected picture comes first. */
  const PAUSE_MILLISECONDS = 1200;
  const MOST_BYTES = 200e6;

  const bands = $derived(bandsOf(batch.rows.filter(({ status }) => status === 'planned')));
  const wanted = $derived(
    JSON.stringify([
      batch.recipe.sampleTexts,
      batch.looks,
      bands.map(({ files, sample }) => [files.length, sample.input, sample.bytesBefore]),
    ]),
  );
  let total = $state<number>();

  async function estimate(signal: AbortSignal): Promise<void> {
    const recipes = batch.recipe.sampleTexts;
    const sampled = bands;
    if (sampled.length === 0 || sampled.some(({ sample }) => sample.bytesBefore > MOST_BYTES))
      return;
    await pause(PAUSE_MILLISECONDS, signal);
    const made = [];
    for (const band of sampled) {
      let bytes = 0;
      for (const recipe of recipes) {
        const request = { input: band.sample.input, recipe, shown: false };
        bytes += (await host.request('batch.sample', request, { signal })).bytes;
      }
      made.push({ ...band, bytes });
    }
    total = totalOf(made);
  }

  $effect(() => {
    void wanted;
    total = undefined;
    const controller = new AbortController();
    // If a sample cannot be made there is no estimate, and the run will say why.
    untrack(() => estimate(controller.signal)).catch(() => undefined);
    return () => controller.abort();
  });
</script>

{#if total !== undefined}
  <span data-estimate={Math.round(total)} title="Estimated by making a few of the files.">
    → about {formatBytes(Number(total.toPrecision(2)))}
  </span>
{/if}
