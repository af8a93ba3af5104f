<script lang="ts">
  import type { Snippet } from 'svelte';

  /** A sentence at the foot of the picture, or at its head. */
  let { above = false, children }: { above?: boolean; children: Snippet } = $props();
</script>

<p class={['popover', { above }]} role="status">{@render children()}</p>

<style>
  p {
    position: absolute;
    inset: auto var(--space-3) var(--space-3);
    width: fit-content;
    margin: auto;
    padding: var(--space-2) var(--space-3);
  }
  .above {
    inset: var(--space-3) var(--space-3) auto;
  }
</style>
