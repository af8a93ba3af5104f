<script lang="ts">
  import { followSelection, indexAfterKey } from '../../ui/list-keys';
  import type { PanelProps } from '../../editor/panel';

  let { open }: PanelProps = $props();

  const entries = $derived(open.history.entries);
  const current = $derived(open.history.index);

  function onkeydown(event: KeyboardEvent): void {
    const index = indexAfterKey(event, current, entries.length);
    if (index === undefined) return;
    event.preventDefault();
    open.jumpTo(index);
  }
</script>

<ol aria-label="History">
  {#each entries as { label }, index (index)}
    <li>
      <button
        type="button"
        class={['truncate', { undone: index > current }]}
        aria-current={index === current ? 'step' : undefined}
        tabindex={index === current ? 0 : -1}
        onclick={() => open.jumpTo(index)}
        {onkeydown}
        {@attach index === current && followSelection}
      >
        {label}
      </button>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: var(--space-1);
  }
  button {
    display: block;
    width: 100%;
    height: var(--control-height);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    text-align: left;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current] {
    background: var(--accent-soft);
  }
  .undone {
    color: var(--text-muted);
    font-style: italic;
  }
</style>
