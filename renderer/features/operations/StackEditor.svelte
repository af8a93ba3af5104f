<script lang="ts">
  import type { Step } from '@shared/document/document';
  import { moveItem, removeItem, replaceItem } from '@shared/base/list';
  import { operationNamed } from '@shared/operations/registry';
  import type { StackContext } from '../controls/control';
  import StepControls from '../controls/StepControls.svelte';
  import { summariseStep } from './step-summary';
  import StepRow from './StepRow.svelte';

  /** Edits a plain list of steps. To add one, use `AddOperation` and `newStep`. */
  interface Props {
    steps: readonly Step[];
    /** The id of the step whose controls show. */
    selected?: string | undefined;
    context: StackContext;
    /** The label names the change for the history. */
    onchange(steps: readonly Step[], label: string): void;
    /** Called during a drag, which ends in `onchange` or `oncancel`. */
    onpreview?: (steps: readonly Step[], label: string) => void;
    oncancel?: () => void;
  }

  let { steps, selected = $bindable(), context, onchange, onpreview, oncancel }: Props = $props();

  const withStep = (step: Step): Step[] => replaceItem(steps, step.id, () => step);
</script>

<ol aria-label="Operations">
  {#each steps as step, index (step.id)}
    {const { title } = $derived(context.operationOf?.(step) ?? operationNamed(step.op))}
    <StepRow
      {title}
      summary={summariseStep(step, (reference) => context.nameOf(reference))}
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
      <StepControls
        {step}
        {context}
        onchange={(changed, label) => onchange(withStep(changed), label)}
        onpreview={(changed, label) => onpreview?.(withStep(changed), label)}
        {oncancel}
      />
    </StepRow>
  {/each}
</ol>
