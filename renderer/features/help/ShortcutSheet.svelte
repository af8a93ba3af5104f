<script lang="ts">
  import { toolsFirst } from '@shared/commands/finding';
  import { describeShortcuts } from '@shared/commands/shortcuts';
  import { COMMANDS } from '@shared/commands/table';
  import { isMac, KEY_NAMES } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Answering } from '../../ui/show-dialog';

  let { onclose }: Answering<never> = $props();

  /** Keys that are held, or that belong to one tool, and so are no commands. */
  const GESTURES = [
    { label: 'Pan', keys: ['Space'] },
    { label: 'Cancel', keys: ['Esc'] },
    { label: 'Keep to an Axis or a Shape', keys: ['Shift'] },
    { label: 'Scale from the Middle', keys: [KEY_NAMES.alt] },
    { label: 'Do Not Snap', keys: [KEY_NAMES.command] },
  ];

  const rows = toolsFirst(COMMANDS)
    .map((command) => ({
      heading: command.group ?? command.menu,
      label: command.label.replace('…', ''),
      keys: describeShortcuts(command, isMac),
    }))
    .filter(({ keys }) => keys.length > 0);

  const sections = [
    ...[...new Set(rows.map(({ heading }) => heading))].map(
      (name) => [name, rows.filter(({ heading }) => heading === name)] as const,
    ),
    ['While Dragging', GESTURES] as const,
  ];
</script>

<Dialog title="Keyboard Shortcuts" width={1180} onclose={() => onclose()}>
  <!-- The focus starts here, so that the sheet opens at its top and scrolls by key. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="sheet" tabindex="0">
    {#each sections as [heading, entries] (heading)}
      <section aria-label={heading}>
        <h3>{heading}</h3>
        <ul>
          {#each entries as { label, keys } (label)}
            <li>
              <span>{label}</span>
              {#each keys as key (key)}<kbd>{key}</kbd>{/each}
            </li>
          {/each}
        </ul>
      </section>
    {/each}
  </div>
  {#snippet actions()}<Button variant="primary" onclick={() => onclose()}>Close</Button>{/snippet}
</Dialog>

<style>
  .sheet {
    outline: none;
    columns: 250px;
    column-gap: var(--space-6);
  }
  section {
    padding-bottom: var(--space-3);
    break-inside: avoid;
  }
  h3 {
    padding-bottom: 2px;
    color: var(--text-muted);
    font-weight: 600;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 2px var(--space-1);
    padding: 2px 0;
  }
  span {
    flex: 1 0 auto;
  }
  kbd {
    min-width: 20px;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--field);
    font: inherit;
    font-size: var(--font-small);
    text-align: center;
  }
</style>
