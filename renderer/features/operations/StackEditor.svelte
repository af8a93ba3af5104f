<script lang="ts" generics="Listed extends Step">
  import { moveItem, removeItem, replaceItem } from '@shared/base/list';
  import { isOperationStep, wordsFor, type Step, type OperationStep } from '@shared/document/step';
  import type { StackContext } from '../controls/control';
  import StepControls from '../controls/StepControls.svelte';
  import { summariseStep } from './step-summary';
  import StepRow from './StepRow.svelte';

  /** Edits a plain list of steps. To add one, use `AddOperation` and `newStep`. */
  interface Props {
    steps: readonly (Listed | OperationStep)[];
    /** The id of the step whose controls show. */
    selected?: string | undefined;
    context: StackContext;
    /** The label names the change for the history. */
    onchange(steps: readonly (Listed | OperationStep)[], label: string): void;
    /** Called during a drag, which ends in `onchange` or `oncancel`. */
    onpreview?: (steps: readonly (Listed | OperationStep)[], label: string) => void;
    oncancel?: () => void;
  }

  let { steps, selected = $bindable(), context, onchange, onpreview, oncancel }: Props = $props();

  const withStep = (step: Listed | OperationStep): (Listed | OperationStep)[] =>
    replaceItem(steps, step.id, () => step);

  function titleOf(step: Step): string {
    const complete = isOperationStep(step) ? context.operationOf?.(step) : undefined;
    return complete?.title ?? wordsFor(step).title;
  }
</script>

<ol aria-label="Operations">
  {#each steps as step, index (step.id)}
    {const title = $derived(titleOf(step))}
    <StepRow
      {title}
      summary={isOperationStep(step)
        ? summariseStep(step, (reference) => context.nameOf(reference))
        : ''}
      enabled={step.enabled}
      limited={step.mask !== undefined}
      actions={context.actions?.(step) ?? []}
      expanded={step.id === selected}
      {index}
      count={steps.length}
      onexpand={(expanded) => (selected = expanded ? step.id : undefined)}
      onenable={(enabled) =>
        onchange(withStep({ ...step, enabled }), `Switch ${enabled ? 'On' : 'Off'} ${title}`)}
      onmove={(to) => onchange(moveItem(steps, step.id, to), `Move ${title}`)}
      onremove={() => onchange(removeItem(steps, step.id), `Remove ${title}`)}
    >
      {#if isOperationStep(step)}
        <StepControls
          {step}
          {context}
          onchange={(changed, label) => onchange(withStep(changed), label)}
          onpreview={(changed, label) => onpreview?.(withStep(changed), label)}
          {oncancel}
        />
      {:else}<p class="muted">{wordsFor(step).summary}</p>
      {/if}
    </StepRow>
  {/each}
</ol>
