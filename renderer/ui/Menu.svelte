<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { MenuItem } from './types';

  interface Props {
    items: readonly MenuItem[];
    /** A button, with the given attributes spread on it. */
    trigger: Snippet<[Record<string, unknown>]>;
  }

  let { items, trigger }: Props = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}{@render trigger(props)}{/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popover menu" align="end" sideOffset={4} collisionPadding={8}>
      {#each items as item, index (index)}
        <DropdownMenu.Item class="menu-item" disabled={item.disabled} onSelect={() => item.run()}>
          {#if item.icon}<item.icon />{/if}
          {#if item.detail}
            <span class="explained">
              <span>{item.label}</span>
              <span class="aside truncate">{item.aside}</span>
              <small>{item.detail}</small>
            </span>
          {:else}
            {item.label}
          {/if}
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  .explained {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    column-gap: var(--space-3);
    width: 320px;
    padding: 3px 0;
    overflow-wrap: anywhere;
  }
  .aside {
    text-align: right;
  }
  small {
    grid-column: 1 / -1;
    font-size: var(--font-small);
  }
  :global(.menu-item:not([data-highlighted])) small {
    color: var(--text-muted);
  }
</style>
