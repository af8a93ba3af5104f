<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import FileText from '@lucide/svelte/icons/file-text';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Terminal from '@lucide/svelte/icons/terminal';
  import { host } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import ProgressBar from '../../ui/ProgressBar.svelte';
  import { showDialog } from '../../ui/show-dialog';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Batch } from './batch.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import { statusOf } from './status';

  let { batch }: { batch: Batch } = $props();

  const { progress, report, destination } = $derived(batch);
  const ready = $derived(batch.sources.length > 0 && destination !== undefined);
  const status = $derived(statusOf(batch));
  const refused = $derived(report?.files.filter(({ losses }) => losses).length ?? 0);
  const paused = $derived(progress?.phase === 'paused');
  const control = (action: 'pause' | 'resume' | 'cancel'): void =>
    void host.request('batch.control', action).catch(toasts.report);

  let statusLine: HTMLElement;
  let wasRunning = false;

  // The button that had the focus has gone. From the status, Tab leads to those in its place.
  $effect(() => {
    if (batch.running !== wasRunning && document.activeElement === document.body)
      statusLine.focus();
    wasRunning = batch.running;
  });
</script>

<footer>
  <div>
    <p
      bind:this={statusLine}
      role="status"
      tabindex="-1"
      class={['figures', { trouble: !progress && (report ?? batch.listing)?.error }]}
    >
      {status}
    </p>
    {#if progress}
      <ProgressBar label="Progress" value={progress.total && progress.finished / progress.total} />
    {/if}
  </div>
  {#if progress}
    <Button icon={paused ? Play : Pause} onclick={() => control(paused ? 'resume' : 'pause')}>
      {paused ? 'Resume' : 'Pause'}
    </Button>
    <Button onclick={() => control('cancel')}>{batch.choices.watch ? 'Stop' : 'Cancel'}</Button>
  {:else}
    {#if report && destination}
      <IconButton
        large
        icon={FolderOpen}
        label="Show the destination"
        onclick={() =>
          host.request('batch.showDestination', destination.grant).catch(toasts.report)}
      />
      <Button
        icon={FileText}
        onclick={() => host.request('batch.saveReport', undefined).catch(toasts.report)}
      >
        Save Report…
      </Button>
      {#if refused > 0}
        <Button onclick={() => batch.run('refused').catch(toasts.report)}>Replace Anyway…</Button>
      {/if}
      {#if report.failed > refused}
        <Button icon={RotateCcw} onclick={() => batch.run('failed').catch(toasts.report)}>
          Retry Failed
        </Button>
      {/if}
    {/if}
    <Button
      icon={Files}
      disabled={batch.rows.length === 0}
      onclick={() => showDialog(MergeDialog, { batch })}
    >
      Merge…
    </Button>
    <Button
      icon={Terminal}
      disabled={!ready}
      onclick={() => batch.copyCommand().catch(toasts.report)}
    >
      Copy as Command
    </Button>
    <Button
      variant="primary"
      icon={Play}
      disabled={!ready}
      onclick={() => batch.run().catch(toasts.report)}
    >
      Start
    </Button>
  {/if}
</footer>

<style>
  footer {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: var(--space-2);
    min-height: 52px;
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--line);
  }
  div {
    display: grid;
    flex: 1;
    gap: 6px;
    min-width: 0;
    margin-right: var(--space-3);
  }
  p {
    max-height: 96px;
    overflow-y: auto;
    outline: none;
    user-select: text;
    overflow-wrap: anywhere;
  }
  .trouble {
    color: var(--danger);
  }
</style>
