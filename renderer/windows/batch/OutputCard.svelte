<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { DEFAULT_TEMPLATE } from '@shared/files/output/name-template';
  import { outputFormatNamed } from '@shared/files/formats/formats';
  import IconButton from '../../ui/IconButton.svelte';
  import OutputFields from './OutputFields.svelte';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';
  import { sizingStep } from './sizing';
  import Stack from './Stack.svelte';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  const open = $derived(recipe.selected === output.id);
  const name = $derived(output.name ?? DEFAULT_TEMPLATE);
  /** A size is listed among the operations only when there are others to put it in order with. */
  const unlisted = $derived(
    output.steps.length === 1 && sizingStep(output.steps) ? output.steps : [],
  );
  const listed = $derived(output.steps.slice(unlisted.length));
</script>

<div class="card" role="group" aria-label="Output {name}">
  <header>
    <button
      type="button"
      aria-expanded={open}
      onclick={() => (recipe.selected = open ? undefined : output.id)}
    >
      {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
      <span class="truncate">{name}</span>
      <span class="muted">
        {outputFormatNamed(output.options.format ?? '')?.title ?? 'Same format'}
      </span>
    </button>
    {#if recipe.outputs.length > 1}
      <IconButton
        icon={Trash}
        label="Remove this output"
        onclick={() => recipe.removeOutput(output.id)}
      />
    {/if}
  </header>
  {#if open}
    <div class="fields"><OutputFields {recipe} {output} /></div>
    {#if recipe.outputs.length > 1 || listed.length > 0}
      <Stack
        {recipe}
        steps={listed}
        caption="On this output only"
        onchange={(steps) => recipe.changeOutput(output.id, { steps: [...unlisted, ...steps] })}
      />
    {/if}
  {/if}
</div>

<style>
  .card {
    margin: 0 var(--space-2) var(--space-1);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .card:has(.fields) {
    padding-bottom: var(--space-1);
  }
  header {
    display: flex;
    align-items: center;
    padding-right: 2px;
  }
  button {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    height: var(--row-height);
    padding: 0 var(--space-1);
    white-space: nowrap;
  }
  .truncate {
    font-weight: 500;
  }
  .fields {
    --number-width: 96px;
    padding: 0 var(--space-2) var(--space-1) var(--space-3);
  }
</style>
