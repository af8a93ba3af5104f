<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Draws SVG shapes as thin lines that show on any picture. Coordinates are the screen's. */
  let { children }: { children: Snippet } = $props();
</script>

<svg aria-hidden="true">
  <g stroke="#000" stroke-opacity="0.55" stroke-width="3">{@render children()}</g>
  <g stroke="#fff">{@render children()}</g>
</svg>
