<script lang="ts">
  import CommandButton from '../../ui/CommandButton.svelte';
  import ColorWells from './color/ColorWells.svelte';
  import { toolbox, TOOLS } from './toolbox.svelte';
</script>

<div role="group" aria-label="Tools">
  {#each TOOLS as tool (tool.command)}
    <CommandButton
      large
      command={tool.command}
      icon={tool.icon}
      pressed={tool === toolbox.active}
    />
  {/each}
  <ColorWells />
</div>

<style>
  div {
    display: flex;
    flex: none;
    flex-direction: column;
    padding: var(--space-1);
    overflow-y: auto;
    border-right: 1px solid var(--line);
    scrollbar-width: none;
  }
  /* They give way so that every tool shows in a low window. */
  div > :global(button.large) {
    flex: 0 1 auto;
    min-height: var(--control-height);
  }
  @media (height < 720px) {
    div {
      display: grid;
      grid-template-columns: auto auto;
      align-content: start;
    }
    div > :global(:last-child) {
      grid-column: span 2;
    }
  }
</style>
