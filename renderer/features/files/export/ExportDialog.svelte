<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { explain } from '@shared/base/errors';
  import type { Document } from '@shared/document/document';
  import type { ExportChoices as Choices, ExportSetup } from '@shared/files/output/dialog-settings';
  import { FORMATS } from '@shared/files/formats/table';
  import { resizedForExport } from '@shared/files/output/resized';
  import { sameSize, sizeOf } from '@shared/base/geometry/rect';
  import type { ImageInfo } from '@shared/files/formats/image-info';
  import type { Plan } from '@shared/imaging/plans/plan';
  import { planDocument } from '@shared/planning/layers/plan-document';
  import type { Planner } from '@shared/planning/planner';
  import { counted, formatBytes } from '@shared/base/strings/quantities';
  import type { Workspace } from '../../../editor/workspace.svelte';
  import Button from '../../../ui/Button.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import Notice from '../../../ui/Notice.svelte';
  import type { Answering } from '../../../ui/show-dialog';
  import { toasts } from '../../../ui/toasts.svelte';
  import Comparison from './Comparison.svelte';
  import { ExportPreview } from './export-preview.svelte';
  import ExportChoices from './ExportChoices.svelte';

  interface Props extends Answering<Choices> {
    workspace: Workspace;
    document: Document;
    plan: Plan;
    /** Of the file that the document was made from. */
    info: ImageInfo | undefined;
    initial: Choices;
    setUp(chosen: Choices): ExportSetup;
  }

  let { workspace, document, plan, info, initial, setUp, onclose }: Props = $props();

  let chosen = $state.raw(untrack(() => initial));
  const frames = $derived(document.animation?.frames ?? 1);
  const setup = $derived(setUp(chosen));
  const rendering = $derived({ document, size: setup.size, options: setup.options });

  const preview = new ExportPreview(untrack(() => workspace));
  $effect(() => preview.request(rendering));
  onDestroy(() => preview.dispose());

  let plans = $state.raw<{ before: Plan; after: Plan }>();

  /** Both at the size of the result, so that only the encoding differs. */
  async function planPair(planner: Planner, reference: string): Promise<typeof plans> {
    const after = await planner.reference(reference);
    const whole = await planDocument(planner, document, {
      moment: { frame: 0, frames },
    });
    const wanted = sameSize(whole, after) ? undefined : sizeOf(after);
    return { before: await resizedForExport(planner, whole, wanted, {}), after };
  }

  $effect(() => {
    const { planner } = workspace;
    if (!planner || !preview.result) return;
    let current = true;
    planPair(planner, preview.result.reference).then(
      (planned) => current && (plans = planned),
      (error: unknown) => current && toasts.report(error),
    );
    return () => (current = false);
  });
</script>

<Dialog title="Export" width={1080} onclose={() => onclose()}>
  <div class="columns">
    <div class="choices">
      <ExportChoices
        {setup}
        picture={plan.at(0)}
        {frames}
        onchange={(changes) => (chosen = { ...chosen, ...changes })}
      />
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
      {#if preview.busy}
        <span class="muted">Working out the file size…</span>
      {:else if preview.result && !preview.problem}
        <strong data-bytes={preview.result.bytes}>{formatBytes(preview.result.bytes)}</strong>
        {#if rendering.options.numbered && frames > 1}
          <span class="muted">That is the first of {counted(frames, 'file')}.</span>
        {:else if info}
          <span class="muted">The original is {formatBytes(info.bytes)}.</span>
        {/if}
      {/if}
    </output>
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button
      variant="primary"
      disabled={!preview.busy && preview.problem !== undefined}
      onclick={() => onclose(chosen)}
    >
      Export…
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
  .notices {
    display: grid;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }
  output {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-3);
  }
  strong {
    font-size: var(--font-title);
    font-weight: 600;
  }
</style>
