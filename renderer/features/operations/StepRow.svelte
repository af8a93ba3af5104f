<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { tick, type Snippet } from 'svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { arrowOf, isDeleteKey } from '../../platform/keys';
  import Menu from '../../ui/Menu.svelte';
  import { dragToReorder } from '../../ui/reorder';
  import type { MenuItem } from '../../ui/types';

  interface Props {
    title: string;
    summary: string;
    enabled: boolean;
    /** Whether it applies to an area only. */
    limited: boolean;
    actions: readonly MenuItem[];
    expanded: boolean;
    /** It stands out as the one that is being edited. */
    marked?: boolean;
    index: number;
    count: number;
    onexpand(expanded: boolean): void;
    /** Called before any of its controls is used. */
    ontouch?: () => void;
    onenable(enabled: boolean): void;
    onmove(index: number): void;
    onremove(): void;
    children: Snippet;
  }

  let {
    title,
    summary,
    enabled,
    limited,
    actions,
    expanded,
    marked = false,
    index,
    count,
    onexpand,
    ontouch,
    onenable,
    onmove,
    onremove,
    children,
  }: Props = $props();

  let row: HTMLElement;
  let heading: HTMLElement;

  const items = $derived([
    { label: 'Move Up', icon: ArrowUp, disabled: index === 0, run: () => onmove(index - 1) },
    {
      label: 'Move Down',
      icon: ArrowDown,
      disabled: index === count - 1,
      run: () => onmove(index + 1),
    },
    ...actions,
    { label: 'Remove', icon: Trash, run: onremove },
  ]);

  const shown = $derived(expanded);
  $effect(() => {
    if (shown) row.scrollIntoView({ block: 'nearest' });
  });

  function onkeydown(event: KeyboardEvent): void {
    const distance = event.altKey ? arrowOf(event)?.y : 0;
    if (isDeleteKey(event)) {
      (row.nextElementSibling ?? row.previousElementSibling)?.querySelector('button')?.focus();
      onremove();
    } else if (distance) {
      onmove(index + distance);
      // An element that is moved in the page loses the focus.
      void tick().then(() => heading.focus());
    } else return;
    event.preventDefault();
  }
</script>

<li bind:this={row} aria-label={title} class={{ expanded, marked, off: !enabled }}>
  <header>
    <div class="names one-target">
      <button
        bind:this={heading}
        type="button"
        class="heading"
        aria-expanded={expanded}
        onclick={() => onexpand(!expanded)}
        onpointerdown={(event) => dragToReorder(event, row, onmove)}
        {onkeydown}
      >
        <ChevronRight />
        <span class="title truncate">{title}</span>
      </button>
      {#if !expanded}<span class="truncate muted">{summary}</span>{/if}
    </div>
    {#if limited}<span
        class="muted"
        role="img"
        aria-label="Limited to an area"
        title="Limited to an area"
      >
        <SquareDashed />
      </span>{/if}
    <Menu {items}>
      {#snippet trigger(props)}<IconButton
          {...props}
          icon={Ellipsis}
          label="Options for {title}"
        />{/snippet}
    </Menu>
    <Checkbox bare label="Apply {title}" checked={enabled} onchange={onenable} />
  </header>
  {#if expanded}<div class="controls" onpointerdowncapture={ontouch} onfocusin={ontouch}>
      {@render children()}
    </div>{/if}
</li>

<style>
  li {
    border-bottom: 1px solid var(--line);
  }
  .marked {
    box-shadow: inset 2px 0 0 var(--accent);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding-right: var(--space-3);
  }
  header:hover {
    background: var(--hover);
  }
  .names {
    flex: 1;
    min-width: 0;
  }
  .names,
  .heading {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  .heading {
    flex: none;
    max-width: 100%;
    height: var(--space-6);
    padding-left: var(--space-2);
  }
  .heading > :global(.lucide) {
    width: 14px;
    color: var(--text-muted);
  }
  .expanded .heading > :global(.lucide) {
    rotate: 90deg;
  }
  .title {
    margin-right: var(--space-1);
    font-weight: 550;
  }
  .off .title {
    color: var(--text-muted);
    text-decoration: line-through;
  }
  .controls {
    padding: 0 var(--space-3) var(--space-2);
  }
</style>
