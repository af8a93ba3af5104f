<script lang="ts">
  import { host } from '../../platform/bridge';
  import { gpu } from '../../platform/gpu.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { explainError } from '../../ui/explain-error';
  import type { Answering } from '../../ui/show-dialog';
  import { toasts } from '../../ui/toasts.svelte';

  let { onclose }: Answering<never> = $props();

  let report = $state<string>();
  void host
    .request('diagnostics.report', undefined)
    .catch(explainError)
    .then((text) => (report = text));

  const windowAdapter = $derived.by(() => {
    const { state } = gpu;
    if (state.status !== 'ready') return state.status === 'failed' ? state.reason : 'starting';
    return `${state.name} (${state.software ? 'software' : 'hardware'})`;
  });
  const text = $derived(`${report}\nThis window draws with: ${windowAdapter}`);

  async function copy(): Promise<void> {
    await host.request('window.copyText', text);
    toasts.inform('The diagnostics are on the clipboard.');
  }
</script>

<Dialog title="Diagnostics" width={740} onclose={() => onclose()}>
  <textarea readonly aria-label="Report" value={report ? text : 'Checking…'}></textarea>
  {#snippet actions()}
    <Button disabled={!report} onclick={() => copy().catch(toasts.report)}>Copy</Button>
    <Button variant="primary" onclick={() => onclose()}>Close</Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    display: block;
    width: 100%;
    height: 320px;
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    font-family: ui-monospace, monospace;
    resize: none;
  }
</style>
