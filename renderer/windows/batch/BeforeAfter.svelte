<script lang="ts">
  import { untrack } from 'svelte';
  import { explain } from '@shared/base/errors';
  import type { Point } from '@shared/base/geometry/rect';
  import type { FileResult } from '@shared/files/batch/report';
  import Notice from '../../ui/Notice.svelte';
  import type { Batch } from './batch.svelte';
  import PreviewPane from './PreviewPane.svelte';
  import { After, Before } from './previews.svelte';
  import { briefMessage } from './rows';
  import { explainFailure } from './status';

  interface Props {
    batch: Batch;
    /** Always of the same input. */
    file: FileResult;
    /** Present while the pictures are at 100%. */
    centre: Point | undefined;
  }

  let { batch, file, centre = $bindable() }: Props = $props();

  const { input } = untrack(() => file);
  const [before, after] = [new Before(input), new After(input)];

  // As plain values, so that a row that is replaced by its equal asks for nothing.
  const { recipe } = $derived(batch);
  const version = $derived(`${file.bytesBefore} ${batch.looks}`);
  const whole = $derived(centre !== undefined);
  const place = $derived(recipe.previewed ? recipe.outputs.indexOf(recipe.previewed) + 1 : 1);
  const remarks = $derived(
    file.message ? [{ ...file, message: briefMessage(file) }] : after.problem ? [] : after.notices,
  );

  $effect(() => {
    void version;
    const text = recipe.uneditedText;
    return before.request(text, whole);
  });
  $effect(() => {
    void version;
    return after.request(recipe.previewText, recipe.sampleText);
  });
</script>

<div class="previews">
  <div class="panes">
    <PreviewPane
      title="Before"
      preview={before}
      bytes={file.bytesBefore}
      {centre}
      onmove={(moved) => (centre = moved)}
    />
    {#if !before.problem}
      <PreviewPane
        title={recipe.outputs.length > 1 ? `After, output ${place}` : 'After'}
        preview={after}
        bytes={after.shown?.bytes}
        {centre}
        onmove={(moved) => (centre = moved)}
      />
    {/if}
  </div>
  {#if file.status === 'failed' ? !before.problem && !after.problem : remarks.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="remarks" role="group" aria-label="About this picture" tabindex="0">
      {#if file.status === 'failed'}
        <Notice kind="error">{explainFailure(briefMessage(file), file.nextStep)}</Notice>
      {:else}
        <Notice>{remarks.map((remark) => explain(remark, 'window')).join(' ')}</Notice>
      {/if}
    </div>
  {/if}
</div>

<style>
  .previews {
    display: flex;
    flex: 0 0 52%;
    flex-direction: column;
    gap: var(--space-1);
    min-height: 0;
    padding: 0 var(--space-3) var(--space-2);
    background: var(--backdrop);
  }
  .panes {
    display: grid;
    flex: 1;
    grid-template-rows: minmax(0, 1fr);
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-3);
    min-height: 0;
  }
  .remarks {
    flex: none;
    max-height: 40%;
    overflow-y: auto;
  }
</style>
