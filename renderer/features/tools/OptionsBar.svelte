<script lang="ts">
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { findCommand } from '@shared/commands/table';
  import type { Component } from 'svelte';
  import CommandButton from '../../ui/CommandButton.svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { toolbox } from './toolbox.svelte';
  import type { ToolProps } from './tool';

  let { open }: { open: OpenDocument } = $props();
  const tool = $derived(toolbox.active);
  const Options = $derived(tool.options as Component<ToolProps> | undefined);
</script>

<div class="bar" role="group" aria-label="Tool options">
  <div class="options">
    <h2>{findCommand(tool.command)?.label}</h2>
    {#if Options}<Options {open} command={tool.command} />{/if}
    <p class="truncate muted" title={tool.hint(open)}>{tool.hint(open)}</p>
  </div>
  <span>
    <CommandButton command="edit.undo" icon={Undo} />
    <CommandButton command="edit.redo" icon={Redo} />
  </span>
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: start;
    gap: var(--space-3);
    padding: 4px var(--space-2) 3px var(--space-3);
    border-bottom: 1px solid var(--line);
  }
  /* In a narrow window they take a second row. The hint gives way first. */
  .options {
    container-type: inline-size;
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-3);
    min-height: var(--row-height);
  }
  h2 {
    font-weight: 600;
    white-space: nowrap;
  }
  p {
    flex: 1;
    margin-left: calc(-1 * var(--space-3));
    text-indent: var(--space-3);
  }
  span {
    display: flex;
    align-items: center;
    height: var(--row-height);
    gap: var(--space-1);
  }
</style>
