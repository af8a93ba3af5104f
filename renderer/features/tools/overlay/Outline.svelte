<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';

  /** The corners are in screen coordinates. */
  let {
    name,
    corners,
    faint = false,
  }: { name: string; corners: readonly Point[]; faint?: boolean } = $props();

  const points = $derived(corners.map(({ x, y }) => `${x},${y}`).join(' '));
</script>

<svg aria-hidden="true" opacity={faint ? 0.4 : undefined}>
  <polygon class="halo" {points} />
  <polygon data-outline={name} {points} />
</svg>

<style>
  polygon {
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  .halo {
    stroke: #ffffffb0;
    stroke-width: 3;
  }
</style>
