<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import type { Snippet } from 'svelte';
  import IconButton from '../../ui/IconButton.svelte';

  interface Props {
    title: string;
    changed: boolean;
    onreset(): void;
    children?: Snippet;
  }

  let { title, changed, onreset, children }: Props = $props();
</script>

<div>
  <span>{title}</span>
  {@render children?.()}
  <IconButton icon={RotateCcw} label="Reset {title}" disabled={!changed} onclick={onreset} />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  span {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-2);
    font-size: var(--font-small);
    font-weight: 600;
  }
  span::after {
    flex: 1;
    border-top: 1px solid var(--line);
    content: '';
  }
  div :global(.lucide) {
    width: 13px;
  }
</style>
