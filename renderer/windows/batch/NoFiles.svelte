<script lang="ts">
  import Images from '@lucide/svelte/icons/images';
  import type { Batch } from './batch.svelte';

  let { batch }: { batch: Batch } = $props();
</script>

<div role="status">
  <Images />
  {#if batch.sources.length === 0}
    <h2>Drop folders or pictures here</h2>
    <p class="muted">The recipe is applied to each one. The originals stay as they are.</p>
  {:else if batch.finding}
    <h2>Finding pictures…</h2>
  {:else}
    <h2>{batch.running ? 'Waiting for pictures' : 'Nothing to process'}</h2>
    <p class="muted">{batch.running ? '' : batch.listing?.error}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: var(--space-2);
    margin: var(--space-5);
    padding: var(--space-6);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-large);
    text-align: center;
    overflow-wrap: anywhere;
  }
  div > :global(svg) {
    width: 40px;
    height: 40px;
    color: var(--text-faint);
    stroke-width: 1.2;
  }
  h2 {
    font-size: var(--font-title);
    font-weight: 600;
  }
</style>
