<script lang="ts">
  import type { FileResult } from '@shared/files/batch/report';
  import Notice from '../../ui/Notice.svelte';
  import PreviewPane from './PreviewPane.svelte';
  import type { RecipeDraft } from './recipe-draft.svelte';
  import { briefMessage } from './rows';
  import { explainFailure } from './status';

  interface Props {
    recipe: RecipeDraft;
    file: FileResult;
  }

  let { recipe, file }: Props = $props();

  let unreadable = $state<string>();
  let uneditable = $state<string>();

  // As plain values, so that a row that is replaced by its equal asks for nothing.
  const { input } = $derived(file);
  const version = $derived(file.bytesBefore);
  const place = $derived(recipe.previewed ? recipe.outputs.indexOf(recipe.previewed) + 1 : 1);
</script>

<div class="previews">
  <PreviewPane
    title="Before"
    {input}
    {version}
    recipe={recipe.uneditedText}
    nextStep="Replace it with another copy, or leave it out with Exclude."
    bind:problem={unreadable}
  />
  {#if !unreadable}
    <PreviewPane
      title={recipe.outputs.length > 1 ? `After, output ${place}` : 'After'}
      {input}
      {version}
      recipe={recipe.previewText}
      nextStep="Change that operation, or switch it off."
      bind:problem={uneditable}
    />
    {#if file.status === 'failed' && !uneditable}
      <div class="failure">
        <Notice kind="error">{explainFailure(briefMessage(file), file.nextStep)}</Notice>
      </div>
    {/if}
  {/if}
</div>

<style>
  .previews {
    display: grid;
    flex: 0 0 46%;
    grid-template-rows: minmax(0, 1fr);
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-1) var(--space-3);
    min-height: 0;
    padding: 0 var(--space-3) var(--space-3);
    background: var(--backdrop);
  }
  .failure {
    grid-area: 2 / 1 / auto / span 2;
  }
</style>
