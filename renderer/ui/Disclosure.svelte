<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack, type Snippet } from 'svelte';

  interface Props {
    title: string;
    /** What it holds, for while it is closed. */
    summary?: string | undefined;
    /** At first. */
    open?: boolean;
    children: Snippet;
  }

  let { title, summary, open: initially = false, children }: Props = $props();

  let open = $state(untrack(() => initially));
</script>

<button type="button" aria-expanded={open} onclick={() => (open = !open)}>
  <ChevronRight />
  <span class="title">{title}</span>
  {#if summary && !open}<span class="truncate muted">{summary}</span>{/if}
</button>
{#if open}{@render children()}{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    width: 100%;
    height: var(--row-height);
    color: var(--disclosure-color, inherit);
    white-space: nowrap;
  }
  [aria-expanded='true'] > :global(.lucide) {
    rotate: 90deg;
  }
  .title {
    margin-right: var(--space-1);
    font-weight: 500;
  }
</style>
