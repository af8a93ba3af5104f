<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';

  /** A polygon, or any SVG path. Coordinates are the screen's. */
  type Props = { name: string; faint?: boolean; thin?: boolean } & (
    { corners: readonly Point[] } | { d: string }
  );

  let { name, faint = false, thin = false, ...shape }: Props = $props();

  const [tag, geometry] = $derived(
    'd' in shape
      ? ['path', { d: shape.d }]
      : ['polygon', { points: shape.corners.map(({ x, y }) => `${x},${y}`).join(' ') }],
  );
</script>

<svg aria-hidden="true" opacity={faint ? 0.4 : undefined}>
  <g stroke="#ffffffb0" stroke-width={thin ? 1.75 : 3}>
    <svelte:element this={tag} {...geometry} />
  </g>
  <g stroke="var(--accent)" stroke-width={thin ? 1 : 1.5}>
    <svelte:element this={tag} {...geometry} data-outline={name} />
  </g>
</svg>
