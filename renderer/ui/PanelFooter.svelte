<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<footer>{@render children()}</footer>

<style>
  footer {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding: 0 var(--space-2) 0 var(--space-3);
    border-top: 1px solid var(--line);
  }
</style>
