<script lang="ts">
  import Guides from '../overlay/Guides.svelte';
  import type { ToolProps } from '../tool';
  import { selecting } from './selecting.svelte';

  let { open, command }: ToolProps = $props();

  const { view } = $derived(open);
  const { marquee, lasso } = $derived(selecting);
  const points = $derived(lasso?.points.map((point) => view.toScreen(point)) ?? []);

  // An unfinished lasso belongs to this tool and this document.
  $effect(() => {
    void command;
    return () => (selecting.lasso = undefined);
  });
</script>

{#if marquee}
  {const { x, y } = $derived(view.toScreen(marquee.rect))}
  {const width = $derived(marquee.rect.width * view.scale)}
  {const height = $derived(marquee.rect.height * view.scale)}
  <Guides>
    <rect
      {x}
      {y}
      {width}
      {height}
      rx={marquee.kind === 'ellipse' ? width : 0}
      ry={marquee.kind === 'ellipse' ? height : 0}
    />
  </Guides>
  <p
    class="popover"
    style:left="clamp(8px, {x + width + 12}px, 100% - 104px)"
    style:top="clamp(8px, {y + height + 12}px, 100% - 28px)"
  >
    {marquee.rect.width} × {marquee.rect.height}
  </p>
{:else if points[0]}
  <Guides>
    <polyline
      points={[...points, ...(view.pointer ? [view.pointer] : [])]
        .map(({ x, y }) => `${x},${y}`)
        .join(' ')}
    />
    <circle cx={points[0].x} cy={points[0].y} r="4" />
  </Guides>
{/if}

<style>
  p {
    position: absolute;
    padding: 2px var(--space-2);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
