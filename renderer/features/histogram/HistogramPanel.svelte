<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import type { HistogramChannel } from '@shared/imaging/statistics/histogram';
  import { summarise } from '@shared/imaging/statistics/summary';
  import { counted } from '@shared/base/strings/quantities';
  import { InputHistogram } from '../controls/input-histogram.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import type { PanelProps } from '../../editor/panel';
  import { histogramOutlines } from './outlines';

  const VIEWS = [
    { value: 'colours', label: 'RGB' },
    { value: 'red', label: 'Red' },
    { value: 'green', label: 'Green' },
    { value: 'blue', label: 'Blue' },
    { value: 'luma', label: 'Luma' },
  ] as const;

  let { workspace, open }: PanelProps = $props();

  let view = $state<(typeof VIEWS)[number]['value']>('colours');
  let pointed = $state<number>();

  // Counting is always at full size, which a CPU cannot do between the frames of a drag.
  const held = $derived(open.moving && workspace.engine?.settings.software === true);
  const histogram = new InputHistogram(() => ({
    context: { engine: workspace.engine, moving: held },
    planned: open.plan && { input: open.plan },
  }));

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

<div class="panel">
  <Segmented label="Channel" value={view} options={VIEWS} onchange={(next) => (view = next)} />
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
  <p class="muted figures">
    {#if !counts}
      <span>Counting…</span>
    {:else if !summary}
      <span>Every pixel is transparent.</span>
    {:else if pointed === undefined}
      <span>Mean {summary.mean.toFixed(1)}</span>
      <span>Median {summary.median}</span>
      <span>{counted(summary.pixels, 'pixel')}</span>
    {:else}
      <span>{VIEWS.find(({ value }) => value === described)?.label} {pointed}</span>
      <span>{counted(counts[pointed] ?? 0, 'pixel')}</span>
    {/if}
  </p>
</div>

<style>
  .panel {
    display: grid;
    flex: 1;
    grid-template: auto minmax(32px, 1fr) auto / minmax(0, 1fr);
    gap: var(--space-2);
    min-height: 0;
    padding: var(--space-2) var(--space-3);
  }
  svg {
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
  p {
    display: flex;
    justify-content: space-between;
    font-size: var(--font-small);
  }
</style>
