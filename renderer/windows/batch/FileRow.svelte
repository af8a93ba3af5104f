<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import Eye from '@lucide/svelte/icons/eye';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { FileResult, FileStatus } from '@shared/files/batch/report';
  import { formatBytes } from '@shared/base/strings/quantities';
  import type { HTMLAttributes } from 'svelte/elements';
  import type { Icon } from '../../ui/types';
  import { showing, thumbnailOf } from './pictures';
  import { needsLook } from './rows';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    row: FileResult;
    name: string;
    folder: string;
    message: string;
  }

  let { row, name, folder, message, ...rest }: Props = $props();

  const STATES: Partial<Record<FileStatus, { icon: Icon; label: string }>> = {
    done: { icon: CircleCheck, label: 'Done' },
    skipped: { icon: CircleMinus, label: 'Skipped' },
    failed: { icon: TriangleAlert, label: 'Failed' },
    cancelled: { icon: CircleSlash, label: 'Not done' },
  };

  const { input, status, bytesBefore } = $derived(row);
  const doubtful = $derived(needsLook(row));
  const outcome = $derived.by(() => {
    if (doubtful) return { icon: Eye, label: 'Look at it' };
    return row.code === 'no-data' ? { icon: TriangleAlert, label: 'No data' } : STATES[status];
  });
  const outputs = $derived(row.outputs.join(', '));
  let thumbnail = $state.raw<Blob>();

  $effect(() => {
    const controller = new AbortController();
    // A file that cannot be read keeps an empty square, and its row says why.
    thumbnailOf(input, bytesBefore, controller.signal).then(
      (blob) => (thumbnail = blob),
      () => undefined,
    );
    return () => controller.abort();
  });
</script>

<div role="option" class={['row', status, { doubtful }]} {...rest}>
  <span class="thumbnail">
    {#if thumbnail}<img alt="" {@attach showing(thumbnail)} />{/if}
  </span>
  <div class="names" title={[input, ...row.outputs, row.message].filter(Boolean).join('\n')}>
    <p class="truncate">{name}<span class="folder muted">{folder}</span></p>
    <p class="truncate detail">
      {#if outputs}→ {outputs}{#if message}&ensp;·&ensp;{/if}{/if}{message}
    </p>
  </div>
  {#if outcome}<span class="outcome"><outcome.icon />{outcome.label}</span>{/if}
  <span class="size muted figures">
    {formatBytes(bytesBefore)}{status === 'done' ? ` → ${formatBytes(row.bytesAfter)}` : ''}
  </span>
</div>

<style>
  .row {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: 0 var(--space-3);
    white-space: nowrap;
    --tone: var(--text-muted);
  }
  .row:hover {
    background: var(--hover);
  }
  .row[aria-selected='true'] {
    background: var(--accent-soft);
  }
  .done {
    --tone: var(--success);
  }
  .failed {
    --tone: var(--danger);
  }
  .doubtful {
    --tone: var(--warning);
  }
  .folder {
    margin-left: var(--space-2);
    font-size: var(--font-small);
  }
  .thumbnail {
    flex: none;
    width: 38px;
    height: 38px;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--field);
  }
  img {
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
  .names {
    flex: 1;
    min-width: 0;
  }
  .detail {
    color: var(--text-muted);
    font-size: var(--font-small);
  }
  :is(.failed, .doubtful) .detail {
    color: var(--tone);
  }
  .size {
    flex: none;
    min-width: 48px;
    text-align: right;
  }
  .outcome {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    color: var(--tone);
  }
</style>
