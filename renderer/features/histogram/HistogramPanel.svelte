<script lang="ts">
  import { area, clamp } from '@shared/base/geometry/rect';
  import type { HistogramChannel } from '@shared/imaging/statistics/histogram';
  import { summarise } from '@shared/imaging/statistics/summary';
  import { counted } from '@shared/base/strings/quantities';
  import { levelFor } from '@shared/view/camera';
  import { clippingIn } from '@shared/view/clipping';
  import { InputHistogram } from '../controls/input-histogram.svelte';
  import type { PanelProps } from '../../editor/panel';
  import ClippingButton from './ClippingButton.svelte';
  import { histogramOutlines } from './outlines';

  const VIEWS = [
    { value: 'colours', label: 'RGB' },
    { value: 'red', label: 'Red' },
    { value: 'green', label: 'Green' },
    { value: 'blue', label: 'Blue' },
    { value: 'luma', label: 'Brightness' },
  ] as const;
  const PREVIEW_SIDE = 384;
  const QUICK_PIXELS = 2 ** 20;

  let { workspace, open }: PanelProps = $props();

  let view = $state<(typeof VIEWS)[number]['value']>('colours');
  let pointed = $state<number>();

  const software = $derived(workspace.engine?.settings.software === true);
  const held = $derived(open.moving && software);
  const level = $derived.by(() => {
    const { plan, moving, view } = open;
    // On a CPU, every pixel takes as long again as the picture did, so that waits to be asked for.
    const slow = software && plan && area(plan) > QUICK_PIXELS;
    const wanted = !moving && view.state === 'at-rest' && (!slow || pointed !== undefined);
    return wanted || !plan ? 0 : levelFor(PREVIEW_SIDE / Math.max(plan.width, plan.height));
  });
  const histogram = new InputHistogram(() => ({
    context: {
      engine: workspace.engine,
      moving: held || (software && open.view.state === 'previewing'),
    },
    planned: open.plan && { input: open.plan },
    level,
  }));
  const clipping = $derived(histogram.counts && clippingIn(histogram.counts));

  const described = $derived(view === 'colours' ? 'luma' : view);
  const channels: HistogramChannel[] = $derived(
    view === 'colours' ? ['red', 'green', 'blue'] : [view],
  );
  const outlines = $derived(histogram.counts && histogramOutlines(histogram.counts, channels));
  const counts = $derived(histogram.counts?.[described]);
  const summary = $derived(counts && summarise(counts));

  function point({ currentTarget, clientX }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    pointed = clamp(Math.floor(((clientX - left) / width) * 256), 0, 255);
  }
</script>

<section aria-label="Histogram">
  <div class="graph">
    <svg
      class={{ held }}
      viewBox="0 0 256 100"
      preserveAspectRatio="none"
      role="img"
      aria-label="Histogram of the picture"
      onpointermove={point}
      onpointerleave={() => (pointed = undefined)}
    >
      {#each outlines ?? [] as { channel, path } (channel)}
        <path class={channel} d={path} />
      {/each}
      {#if pointed !== undefined}<rect x={pointed} width="1" height="100" />{/if}
    </svg>
    <ClippingButton end="shadows" clipped={clipping?.shadows ?? false} />
    <ClippingButton end="highlights" clipped={clipping?.highlights ?? false} />
  </div>
  <div class="figures muted">
    <select aria-label="Histogram channel" bind:value={view}>
      {#each VIEWS as { value, label } (value)}<option {value}>{label}</option>{/each}
    </select>
    <p>
      {#if !counts}
        <span>Counting…</span>
      {:else if !summary}
        <span>Every pixel is transparent.</span>
      {:else if pointed === undefined}
        <span>Mean {summary.mean.toFixed(1)}</span>
        <span>Median {summary.median}</span>
      {:else}
        <span>{VIEWS.find(({ value }) => value === described)?.label} {pointed}</span>
        <span>{histogram.exact ? counted(counts[pointed] ?? 0, 'pixel') : 'Counting…'}</span>
      {/if}
    </p>
  </div>
</section>

<style>
  section {
    flex: none;
    padding: var(--space-2) var(--space-2) 0;
    border-bottom: 1px solid var(--line);
  }
  .graph {
    position: relative;
    height: clamp(44px, 8vh, 104px);
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: var(--radius);
    /* Dark in both themes, so that overlapping channels add up as light does. */
    background: #141414;
  }
  .held {
    opacity: 0.6;
  }
  path {
    mix-blend-mode: screen;
  }
  .red {
    fill: #d23a3a;
  }
  .green {
    fill: #2eb04a;
  }
  .blue {
    fill: #2f62e0;
  }
  .luma {
    fill: #c8c8c8;
  }
  rect {
    fill: #ffffff;
    mix-blend-mode: difference;
  }
  .figures,
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
    font-size: var(--font-small);
    font-variant-numeric: tabular-nums;
  }
  select {
    height: var(--control-height);
    border-radius: var(--radius);
    background: var(--surface);
    field-sizing: content;
  }
</style>
