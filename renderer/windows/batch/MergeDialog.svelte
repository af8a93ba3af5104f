<script lang="ts" module>
  import type { OutputOptions } from '@shared/files/output/options';

  const KINDS = {
    pdf: { label: 'A PDF', format: 'pdf', options: ['page', 'title'] },
    tiff: { label: 'A TIFF with pages', format: 'tiff', options: [] },
    gif: { label: 'A GIF animation', format: 'gif', options: ['fps'] },
    webp: { label: 'A WebP animation', format: 'webp', options: ['fps'] },
    sheets: {
      label: 'Contact sheets in a PDF',
      format: 'pdf',
      options: ['page', 'caption', 'title'],
    },
    sheet: { label: 'Contact sheets as JPEG', format: 'jpeg', options: ['page', 'caption'] },
  } as const;

  /** The next merge starts from the last. */
  let kind = $state<keyof typeof KINDS>('pdf');
  let grid = $state('4x5');
  let chosen = $state.raw<OutputOptions>({});
</script>

<script lang="ts">
  import { explain, isAbort } from '@shared/base/errors';
  import { counted, formatBytes } from '@shared/base/strings/quantities';
  import { DEFAULT_SHEET_CAPTION, MERGE_OPTIONS } from '@shared/files/batch/merge';
  import { DEFAULT_FPS } from '@shared/files/formats/frame-timing';
  import { given } from '@shared/files/output/dialog-settings';
  import { OUTPUT_FIELDS } from '@shared/files/output/fields';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import { host } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { explainError } from '../../ui/explain-error';
  import Field from '../../ui/Field.svelte';
  import ProgressBar from '../../ui/ProgressBar.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Batch } from './batch.svelte';

  let { batch, onclose }: { batch: Batch } & Answering<never> = $props();

  const SHEET_BLANKS = { page: 'A4, Letter, 10x15cm…', caption: DEFAULT_SHEET_CAPTION };

  let progress = $state<number>();
  let problem = $state<string>();
  let running = $state.raw<AbortController>();

  const names: readonly string[] = $derived(KINDS[kind].options);
  const makesSheets = $derived(names.includes('caption'));
  const blanks: Record<string, string> = $derived({
    fps: `${DEFAULT_FPS} a second`,
    title: 'None',
    ...(makesSheets && SHEET_BLANKS),
  });
  const fields = $derived(
    names
      .flatMap((wanted) => OUTPUT_FIELDS.filter(({ name }) => name === wanted))
      .map(({ name, option }) => ({
        name,
        option: { ...option, blank: blanks[name] ?? option.blank },
      })),
  );

  function close(): void {
    running?.abort();
    onclose();
  }

  async function merge(): Promise<void> {
    if (running) return;
    const { signal } = (running = new AbortController());
    const options = Object.entries(given(chosen)).filter(([name]) => names.includes(name));
    const choices = {
      format: KINDS[kind].format,
      grid: makesSheets ? grid : undefined,
      options: Object.fromEntries(options),
    };
    problem = undefined;
    try {
      const onProgress = (fraction: number): void => void (progress = fraction);
      const merged = await host.request(
        'batch.merge',
        { job: batch.request, choices },
        { signal, onProgress },
      );
      if (!merged) return;
      const [first, ...others] = merged.names;
      const what = others.length > 0 ? `${first} to ${others.at(-1)}` : first;
      onclose();
      toasts.inform(`Wrote ${what} (${formatBytes(merged.bytes)}).`);
      for (const notice of merged.notices) toasts.inform(explain(notice, 'window'));
    } catch (error) {
      if (!isAbort(error)) problem = explainError(error);
    } finally {
      [running, progress] = [undefined, undefined];
    }
  }
</script>

<Dialog title="Merge {counted(batch.rows.length, 'File')} into One" onclose={close}>
  <div inert={running !== undefined}>
    <Field label="Make">
      <Select
        label="Make"
        value={kind}
        options={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
        onchange={(value) => (kind = value as typeof kind)}
      />
    </Field>
    {#if makesSheets}
      <OptionFields
        fields={[{ name: 'grid', option: MERGE_OPTIONS.grid }]}
        values={{ grid }}
        onchange={(changes) => (grid = changes.grid ?? grid)}
      />
    {/if}
    <OptionFields
      {fields}
      values={{ ...batch.recipe.outputs[0]?.options, ...given(chosen) }}
      onchange={(changes) => (chosen = { ...chosen, ...changes })}
    />
  </div>
  <p class="muted">
    They go in the order of the list, with the recipe’s edits and its first output’s settings.
  </p>
  {#if progress !== undefined}<ProgressBar label="Progress" value={progress} />{/if}
  {#if problem}<p role="alert">{problem}</p>{/if}
  {#snippet actions()}
    <Button onclick={close}>Cancel</Button>
    <Button variant="primary" disabled={running !== undefined} onclick={merge}>Merge…</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: var(--space-2) 0;
  }
  [role='alert'] {
    max-height: 160px;
    overflow-y: auto;
    color: var(--danger);
    white-space: pre-line;
    overflow-wrap: anywhere;
    user-select: text;
  }
</style>
