<script lang="ts">
  import { kernel } from '@shared/operations/custom/kernel';
  import type { Operation } from '@shared/operations/declaring/operation';
  import type { OperationStep } from '@shared/document/step';
  import AddOperation from '../../features/operations/AddOperation.svelte';
  import { newStep } from '../../features/operations/new-step';
  import StackEditor from '../../features/operations/StackEditor.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { RecipeDraft } from './recipe-draft.svelte';

  interface Props {
    recipe: RecipeDraft;
    steps: readonly OperationStep[];
    /** Says whose operations these are. */
    caption: string;
    onchange(steps: readonly OperationStep[]): void;
  }

  let { recipe, steps, caption, onchange }: Props = $props();

  let selected = $state<string>();
  let beforeDrag: readonly OperationStep[] | undefined;

  function settle(settled: readonly OperationStep[]): void {
    beforeDrag = undefined;
    onchange(settled);
  }

  async function add(operation: Operation, choose: typeof recipe.chooseFile): Promise<void> {
    const step = await newStep(operation, choose);
    if (!step) return;
    settle([...steps, step]);
    selected = step.id;
  }
</script>

<StackEditor
  {steps}
  bind:selected
  context={recipe}
  onchange={settle}
  onpreview={(previewed) => {
    beforeDrag ??= steps;
    onchange(previewed);
  }}
  oncancel={() => beforeDrag && settle(beforeDrag)}
/>
<div>
  <span class="truncate muted">{caption}</span>
  <AddOperation
    onchoose={(operation) => add(operation, recipe.chooseFile).catch(toasts.report)}
    onchoosekernel={(file) => add(kernel, async () => recipe.referTo(file)).catch(toasts.report)}
  />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-1) var(--space-2) 0 var(--space-3);
  }
</style>
