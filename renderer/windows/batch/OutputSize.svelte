<script lang="ts">
  import { sameData } from '@shared/base/same-data';
  import { resizeFor, sizeOfEdit, type OutputSize } from '@shared/files/output/output-size';
  import SizeField from '../../features/files/options/SizeField.svelte';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';
  import { sizingStep, withSize } from './sizing';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  /** Two rules can make the same operation, and the one that was chosen goes on showing. */
  let chosen = $state.raw<OutputSize>();
  const step = $derived(sizingStep(output.steps));
  const size = $derived(
    step && (chosen && sameData(resizeFor(chosen).values, step.values) ? chosen : sizeOfEdit(step)),
  );
</script>

<SizeField
  {size}
  onchange={(next) => {
    chosen = next;
    recipe.changeOutput(output.id, { steps: withSize(output.steps, next) });
  }}
/>
