<script lang="ts">
  import type { Recoverable } from '@shared/protocol/recovery';
  import { counted } from '@shared/base/strings/quantities';
  import { SvelteSet } from 'svelte/reactivity';
  import { host } from '../../../platform/bridge';
  import Button from '../../../ui/Button.svelte';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import type { Answering } from '../../../ui/show-dialog';

  interface Props extends Answering<{ action: 'recover' | 'discard'; chosen: Recoverable[] }> {
    documents: readonly Recoverable[];
  }

  let { documents, onclose }: Props = $props();

  const unticked = new SvelteSet<string>();
  const chosen = $derived(documents.filter(({ id }) => !unticked.has(id)));
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  function recover(): void {
    if (chosen.length > 0) onclose({ action: 'recover', chosen });
  }

  async function discard(): Promise<void> {
    const unsaved = chosen.filter(({ modified }) => modified).length;
    const question = {
      message: `Discard the unsaved changes to ${counted(unsaved, 'document')}?`,
      detail: 'They cannot be recovered afterwards.',
      buttons: ['Discard', 'Cancel'],
    };
    if (unsaved > 0 && (await host.request('window.ask', question)) !== 0) return;
    onclose({ action: 'discard', chosen });
  }
</script>

<Dialog title="Recover Documents" width={480} onclose={() => onclose()} onaccept={recover}>
  <p>These were open when Lozenge stopped. Each has its undo history.</p>
  <ul aria-label="Documents to recover">
    {#each documents as { id, name, path, modified, steps, time } (id)}
      <li title={path}>
        <Checkbox
          label={name}
          checked={!unticked.has(id)}
          onchange={(checked) => (checked ? unticked.delete(id) : unticked.add(id))}
        />
        <span>
          {modified ? 'Unsaved changes' : 'No unsaved changes'} · {counted(steps, 'step')} ·
          {when.format(time)}
        </span>
      </li>
    {/each}
  </ul>
  <p class="hint">Whatever you leave stays under File > Recover Documents.</p>
  {#snippet actions()}
    <Button disabled={chosen.length === 0} onclick={discard}>Discard</Button>
    <span class="gap"></span>
    <Button onclick={() => onclose()}>Not Now</Button>
    <Button variant="primary" disabled={chosen.length === 0} onclick={recover}>Recover</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    max-height: 280px;
    margin: var(--space-3) 0;
    padding: var(--space-1) var(--space-3);
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
  li {
    display: grid;
    padding: var(--space-1) 0;
    overflow-wrap: anywhere;
  }
  li > span {
    padding-left: calc(14px + var(--space-2));
  }
  li > span,
  .hint {
    color: var(--text-muted);
  }
  .gap {
    flex: 1;
  }
</style>
