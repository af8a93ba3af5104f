<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { explain } from '@shared/base/errors';
  import { FORMATS } from '@shared/files/formats/table';
  import { resizingTo } from '@shared/files/output/resized';
  import type { Plan } from '@shared/imaging/plans/plan';
  import { planDocument } from '@shared/planning/layers/plan-document';
  import type { Planner } from '@shared/planning/planner';
  import type { Rendering } from '@shared/protocol/saving';
  import { counted, formatBytes } from '@shared/base/strings/quantities';
  import type { Workspace } from '../../../editor/workspace.svelte';
  import Button from '../../../ui/Button.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import Notice from '../../../ui/Notice.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import type { Answering } from '../../../ui/show-dialog';
  import { toasts } from '../../../ui/toasts.svelte';
  import { assetChoice } from '../options/asset-choice';
  import { offerFileChoice } from '../options/file-choice';
  import Comparison from './Comparison.svelte';
  import { ExportDraft, type ExportAnswer, type Exported } from './export-draft.svelte';
  import { ExportPreview } from './export-preview.svelte';
  import ExportChoices from './ExportChoices.svelte';
  import OutputList from './OutputList.svelte';

  interface Props extends Answering<ExportAnswer> {
    workspace: Workspace;
    exported: Exported;
    plan: Plan;
    initial: ExportAnswer;
  }

  let { workspace, exported, plan, initial, onclose }: Props = $props();

  const COUNTS = [
    { value: 'one', label: 'One file' },
    { value: 'several', label: 'Several files' },
  ] as const;

  offerFileChoice(assetChoice);

  const draft = untrack(() => new ExportDraft(exported, initial));
  const { info } = $derived(exported);
  const frames = $derived(exported.document.animation?.frames ?? 1);
  const { setup, rendering, files, problem } = $derived(draft);

  const preview = new ExportPreview(untrack(() => workspace));
  $effect(() => rendering && preview.request(rendering));
  onDestroy(() => preview.dispose());

  let plans = $state.raw<{ before: Plan; after: Plan }>();

  /** Both at the size of the result, so that only the encoding differs. */
  async function planPair(
    planner: Planner,
    reference: string,
    { document, size }: Rendering,
  ): Promise<typeof plans> {
    const after = await planner.reference(reference);
    const whole = await planDocument(planner, document, { moment: { frame: 0, frames } });
    return { before: await planner.stack(whole, resizingTo(size)), after };
  }

  $effect(() => {
    const { planner } = workspace;
    if (!planner || !preview.result) return;
    let current = true;
    planPair(planner, preview.result.reference, preview.result.rendering).then(
      (planned) => current && (plans = planned),
      (error: unknown) => current && toasts.report(error),
    );
    return () => (current = false);
  });
</script>

<Dialog title="Export" width={1080} onclose={() => onclose()}>
  <div class="columns">
    <div class="choices">
      <div class="count">
        <Segmented
          label="How many files"
          value={draft.answer.several ? 'several' : 'one'}
          options={COUNTS}
          onchange={(count) => draft.setSeveral(count === 'several')}
        />
      </div>
      {#if draft.answer.several}<OutputList {draft} />{/if}
      {#if problem}<Notice kind="error">{problem}</Notice>{/if}
      <ExportChoices {draft} picture={plan.at(0)} {frames} />
      <div class="notices">
        {#if preview.problem}
          <Notice kind="error">{preview.problem}</Notice>
        {:else}
          {#each preview.result?.notices ?? [] as notice (notice.message)}<Notice>
              {explain(notice, 'window')}
            </Notice>{/each}
        {/if}
      </div>
    </div>
    <Comparison
      engine={workspace.engine}
      before={plans?.before ?? plan}
      after={preview.problem ? undefined : plans?.after}
      afterLabel={FORMATS[setup.settings.format].title}
    />
  </div>
  {#snippet actions()}
    <output aria-label="File size" aria-busy={preview.busy} class="figures">
      {#if preview.busy && rendering}
        <span class="muted">Working out the file size…</span>
      {:else if preview.result && !preview.problem && rendering}
        <strong data-bytes={preview.result.bytes}>{formatBytes(preview.result.bytes)}</strong>
        {#if setup.options.numbered && frames > 1}
          <span class="muted">That is the first of {counted(frames, 'file')}.</span>
        {:else if files.length > 0}
          <span class="muted truncate">That is {files[draft.shown]?.name}.</span>
        {:else if info}
          <span class="muted">The original is {formatBytes(info.bytes)}.</span>
        {/if}
      {/if}
    </output>
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button
      variant="primary"
      disabled={problem !== undefined || (!preview.busy && preview.problem !== undefined)}
      onclick={() => onclose(draft.answer)}
    >
      {files.length > 1 ? `Export ${files.length} Files…` : 'Export…'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    --label-width: 72px;
    display: grid;
    grid-template-columns: minmax(0, 1fr) 272px;
    gap: var(--space-4);
    height: min(520px, 100vh - 160px);
  }
  /* First in the page, so that it gets the focus, and shown on the right. */
  .choices {
    order: 1;
    overflow-y: auto;
  }
  .count {
    display: flex;
    margin-bottom: var(--space-2);
  }
  .notices {
    display: grid;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }
  output {
    display: flex;
    flex: 1;
    min-width: 0;
    align-items: center;
    gap: var(--space-3);
  }
  strong {
    font-size: var(--font-title);
    font-weight: 600;
  }
</style>
