<script lang="ts" generics="Listed extends Step">
  import { moveItem, removeItem, replaceItem } from '@shared/base/list';
  import type { Snippet } from 'svelte';
  import { WHERE } from '@shared/operations/declaring/operation';
  import { isLimited, isOperationStep, isRetouchStep, wordsFor } from '@shared/document/step';
  import type { Step, OperationStep } from '@shared/document/step';
  import { counted } from '@shared/base/strings/quantities';
  import { layout } from '../../editor/layout.svelte';
  import type { StackContext } from '../controls/control';
  import StepControls from '../controls/StepControls.svelte';
  import type { StackMask } from './stack-mask';
  import { summariseStep } from './step-summary';
  import StepRow from './StepRow.svelte';

  /** Edits a plain list of steps. To add one, use `AddOperation` and `newStep`. */
  interface Props {
    steps: readonly (Listed | OperationStep)[];
    /** The id of the step that is being edited. Its controls show, and others may. */
    selected?: string | undefined;
    context: StackContext;
    /** The label names the change for the history. */
    onchange(steps: readonly (Listed | OperationStep)[], label: string): void;
    /** Called during a drag, which ends in `onchange` or `oncancel`. */
    onpreview?: (steps: readonly (Listed | OperationStep)[], label: string) => void;
    oncancel?: () => void;
    mask?: StackMask | undefined;
    /** The controls of a step's mask, or with no step those of the layer's. */
    maskControls?: Snippet<[Step | undefined]>;
  }

  let {
    steps,
    selected = $bindable(),
    context,
    onchange,
    onpreview,
    oncancel,
    mask,
    maskControls,
  }: Props = $props();

  const MASK_ROW = { id: 'the mask' };
  type Row = Listed | OperationStep | typeof MASK_ROW;

  const isStep = (row: Row): row is Listed | OperationStep => row !== MASK_ROW;
  const rows = $derived<readonly Row[]>(
    mask
      ? [...steps.slice(0, mask.stepsBefore), MASK_ROW, ...steps.slice(mask.stepsBefore)]
      : steps,
  );

  function move(id: string, to: number, label: string): void {
    const moved = moveItem(rows, id, to);
    if (mask) mask.arrange(moved.filter(isStep), moved.indexOf(MASK_ROW), label);
    else onchange(moved.filter(isStep), label);
  }

  const isOpen = ({ id }: Step): boolean => id === selected || layout.openSteps.has(id);

  /** What the user has opened stays open. A step that was only added gives way to the next. */
  function edit({ id }: Step): void {
    if (selected !== undefined) layout.openSteps.add(selected);
    layout.openSteps.add(id);
    selected = id;
  }

  function close({ id }: Step): void {
    layout.openSteps.delete(id);
    if (id === selected) selected = undefined;
  }

  function summaryOf(step: Step): string {
    if (isRetouchStep(step))
      return counted(step.spots.length, step.op === 'heal' ? 'spot' : 'stroke');
    return isOperationStep(step)
      ? summariseStep(step, (reference) => context.nameOf(reference))
      : '';
  }

  const withStep = (step: Listed | OperationStep): (Listed | OperationStep)[] =>
    replaceItem(steps, step.id, () => step);

  function titleOf(step: Step): string {
    const complete = isOperationStep(step) ? context.operationOf?.(step) : undefined;
    return complete?.title ?? wordsFor(step).title;
  }
</script>

<ol aria-label="Operations">
  {#each rows as step, index (step.id)}
    {#if isStep(step)}
      {const title = $derived(titleOf(step))}
      <StepRow
        {title}
        summary={summaryOf(step)}
        enabled={step.enabled}
        limited={isLimited(step)}
        actions={context.actions?.(step) ?? []}
        expanded={isOpen(step)}
        marked={step.id === selected && steps.filter(isOpen).length > 1}
        {index}
        count={rows.length}
        onexpand={(expanded) => (expanded ? edit(step) : close(step))}
        ontouch={() => step.id !== selected && edit(step)}
        onenable={(enabled) =>
          onchange(withStep({ ...step, enabled }), `Switch ${enabled ? 'On' : 'Off'} ${title}`)}
        onmove={(to) => move(step.id, to, `Move ${title}`)}
        onremove={() => onchange(removeItem(steps, step.id), `Remove ${title}`)}
      >
        {#if maskControls && isLimited(step)}
          {@render maskControls(step)}
        {:else if isOperationStep(step) && isLimited(step)}
          <p class="muted">Limited to {step.values[WHERE]}</p>
        {/if}
        {#if isOperationStep(step)}
          <StepControls
            {step}
            {context}
            onchange={(changed, label) => onchange(withStep(changed), label)}
            onpreview={(changed, label) => onpreview?.(withStep(changed), label)}
            {oncancel}
          />
        {:else}<p class="muted">
            {wordsFor(step).summary}
            {#if isRetouchStep(step)}Click a dot on the picture to see its source. Drag either to
              move it, or press Delete.{/if}
          </p>
        {/if}
      </StepRow>
    {:else if mask}
      <StepRow
        title="Mask"
        summary=""
        enabled={mask.enabled}
        limited={false}
        actions={[]}
        expanded={mask.editing}
        {index}
        count={rows.length}
        onexpand={mask.edit}
        onenable={mask.toggle}
        onmove={(to) => move(step.id, to, 'Move Mask')}
        onremove={mask.remove}
      >
        {@render maskControls?.(undefined)}
        <p class="muted">
          Paint black to hide and white to show. The operations below this row work on what is left.
        </p>
      </StepRow>
    {/if}
  {/each}
</ol>
