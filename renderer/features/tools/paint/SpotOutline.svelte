<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';

  /** Outlines the track of a round brush. Coordinates are the screen's. */
  let { points, radius, color }: { points: readonly Point[]; radius: number; color: string } =
    $props();

  const id = $props.id();
  const d = $derived(`M${points.map(({ x, y }) => `${x} ${y}`).join('L')}h0`);
</script>

{#snippet edge(name: string, width: number, fill: string)}
  <mask id="{id}-{name}" maskUnits="userSpaceOnUse" x="0" y="0" width="100%" height="100%">
    <path {d} stroke="#fff" stroke-width={2 * radius + width} />
    <path {d} stroke="#000" stroke-width={Math.max(0, 2 * radius - width)} />
  </mask>
  <rect width="100%" height="100%" style:fill mask="url(#{id}-{name})" />
{/snippet}

<svg aria-hidden="true" stroke-linecap="round">
  {@render edge('halo', 3.5, '#0008')}
  {@render edge('line', 1.5, color)}
</svg>
