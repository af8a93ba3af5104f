<script lang="ts">
  import type { Snippet } from 'svelte';

  /** The control names itself to screen readers. */
  let { label, width, children }: { label?: string | undefined; width: number; children: Snippet } =
    $props();
</script>

<span class="option">
  {#if label}<span class="muted" aria-hidden="true">{label}</span>{/if}
  <span class="control" style:width="{width}px">{@render children()}</span>
</span>

<style>
  span {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
  }
  .control {
    gap: 2px;
  }
  .control > :global(:only-child) {
    flex: 1;
    width: 100%;
  }
</style>
