<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { layout } from '../../editor/layout.svelte';
  import type { Panel, PanelProps } from '../../editor/panel';
  import { PANELS } from './panels';

  let { dock, ...panelProps }: PanelProps & { dock: Panel['dock'] } = $props();

  const panels = $derived(PANELS.filter((panel) => panel.dock === dock));
  const front = $derived(panels.find(({ id }) => id === layout[dock]));
</script>

<Tabs.Root bind:value={layout[dock]}>
  {#snippet child({ props })}
    <section {...props}>
      <Tabs.List>
        {#each panels as { id, title } (id)}
          <Tabs.Trigger value={id}>{title}</Tabs.Trigger>
        {/each}
      </Tabs.List>
      {#if front}
        <Tabs.Content value={front.id} tabindex={-1} aria-label={front.title}>
          <front.component {...panelProps} />
        </Tabs.Content>
      {/if}
    </section>
  {/snippet}
</Tabs.Root>

<style>
  section {
    display: flex;
    flex: auto;
    flex-direction: column;
    min-height: 0;
  }
  section > :global([role='tablist']) {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    height: var(--bar-height);
    padding: 0 var(--space-1);
    border-bottom: 1px solid var(--line);
  }
  section > :global([role='tablist'] > button) {
    height: var(--control-height);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 550;
  }
  section > :global([role='tablist'] > button:hover) {
    background: var(--hover);
  }
  section > :global([role='tablist'] > [aria-selected='true']) {
    color: var(--text);
  }
  section > :global([role='tablist'] > [aria-selected='true']:not(:only-child)) {
    background: var(--field);
  }
  section > :global([role='tabpanel']) {
    display: flex;
    flex: auto;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
    outline: none;
  }
</style>
