<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { Command } from 'bits-ui';

  /** The head of a list that is searched. It goes inside a `Command.Root`. */
  let { placeholder, value = $bindable() }: { placeholder: string; value: string } = $props();
</script>

<div class="muted">
  <Search />
  <Command.Input {placeholder} bind:value />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 0 var(--space-3);
    border-bottom: 1px solid var(--line);
  }
  div :global(input) {
    flex: 1;
    height: var(--bar-height);
    outline: none;
    color: var(--text);
  }
</style>
