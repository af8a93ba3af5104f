<script lang="ts">
  import Code from '@lucide/svelte/icons/code';
  import { withValue } from '@shared/document/step-edits';
  import type { OperationStep } from '@shared/document/step';
  import { messageOf } from '@shared/base/errors';
  import { isKernelStep } from '@shared/document/kernel-step';
  import { valuesWithFields } from '@shared/files/fields/fill-edit';
  import { applies, type Value } from '@shared/operations/declaring/parameters';
  import { operationNamed } from '@shared/operations/registry';
  import { withDefaults } from '@shared/operations/validation';
  import { untrack } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import TextField from '../../ui/TextField.svelte';
  import AutoButton from './AutoButton.svelte';
  import type { StackContext } from './control';
  import { needsSwitch, withValueOrField } from './field-values';
  import FieldSwitch from './FieldSwitch.svelte';
  import PageChooser from './PageChooser.svelte';
  import { controlFor } from './registry';
  import SectionHeading from './SectionHeading.svelte';
  import { labelInSection, sectionsOf } from './sections';

  interface Props {
    step: OperationStep;
    context: StackContext;
    /** The step is always legal. The label names the change for the history. */
    onchange(step: OperationStep, label: string): void;
    onpreview?: ((step: OperationStep, label: string) => void) | undefined;
    oncancel?: (() => void) | undefined;
  }

  let { step, context, onchange, onpreview, oncancel }: Props = $props();

  const operation = $derived(context.operationOf?.(step) ?? operationNamed(step.op));
  const values = $derived(withDefaults(operation, step.values));
  const planned = $derived(context.planned?.(step.id));
  const inRecipe = $derived(context.hasSheet !== undefined);
  const fields = $derived(inRecipe ? valuesWithFields(step.op, step.values) : {});
  const setValue = $derived(inRecipe ? withValueOrField : withValue);
  const applying = $derived(
    Object.entries(operation.parameters).filter(
      ([, parameter]) =>
        applies(parameter, values) &&
        !(planned?.photo && parameter.suits?.(planned.photo) === false),
    ),
  );
  /** Curves are large, so they take turns. */
  const curves = $derived(
    applying.flatMap(([value, { type, label }]) => (type === 'curve' ? [{ value, label }] : [])),
  );
  let chosenCurve = $state<string>();
  const shownCurve = $derived(chosenCurve ?? curves[0]?.value);
  const parameters = $derived(
    applying.filter(([name, { type }]) => type !== 'curve' || name === shownCurve),
  );
  const sections = $derived(sectionsOf(parameters, values));
  const titled = $derived(sections.filter(({ title }) => title));
  /** It opens where something has been changed. */
  let chosenPage = $state(untrack(() => titled.find((section) => section.changed)?.title));
  const page = $derived(chosenPage ?? titled[0]?.title);
  let refusal = $state<string>();
  /** The step as a drag found it, so that dragging back restores whatever gave way. */
  let beforeDrag: OperationStep | undefined;

  /** A value that is refused leaves the step as it is, so a drag stops at its last legal value. */
  function changed(name: string, value: Value | undefined): OperationStep {
    try {
      refusal = undefined;
      return setValue(beforeDrag ?? step, name, value, operation);
    } catch (error) {
      refusal = messageOf(error);
      return step;
    }
  }

  /** As one step in the history. */
  function setAll(settings: readonly [string, Value | undefined][], action: string): void {
    const next = settings.reduce(
      (sofar, [name, value]) => setValue(sofar, name, value, operation),
      step,
    );
    onchange(next, `${operation.title}: ${action}`);
  }
</script>

{#if planned?.notice}<Notice>{planned.notice.message}</Notice>{/if}
{#if curves.length > 1}
  <Field label="Channel">
    <Segmented
      label="Channel"
      value={shownCurve}
      options={curves}
      onchange={(name) => (chosenCurve = name)}
    />
  </Field>
{/if}
{#snippet auto()}
  <AutoButton
    {operation}
    {context}
    {planned}
    onchange={(chosen) => setAll(Object.entries(chosen), 'Auto')}
  />
{/snippet}
{#if operation.pages}
  <PageChooser
    pages={operation.pages}
    value={page}
    changed={sections.filter((section) => section.changed).map(({ title }) => title)}
    {context}
    {planned}
    onchange={(section) => (chosenPage = section)}
  />
{/if}
{#each sections.filter(({ title }) => !operation.pages || !title || title === page) as section, index (section.title)}
  {#if section.title}
    <SectionHeading
      title={section.title}
      changed={section.changed}
      onreset={() =>
        setAll(
          section.parameters.map(([name]) => [name, undefined]),
          `Reset ${section.title}`,
        )}
    >
      {#if index === 0}{@render auto()}{/if}
    </SectionHeading>
  {:else if index === 0}{@render auto()}{/if}
  {#each section.parameters as [name, parameter] (name)}
    {const control = $derived(controlFor(parameter))}
    {const label = $derived(`${operation.title}: ${parameter.label}`)}
    {const field = $derived(needsSwitch(parameter) ? fields[name] : undefined)}
    <Field
      label={parameter.type === 'curve' && curves.length > 1 ? '' : labelInSection(parameter)}
      description={parameter.description}
      wide={control.wide}
    >
      {#if field !== undefined}
        <TextField
          label={parameter.label}
          value={field}
          onchange={(typed) => onchange(changed(name, typed || undefined), label)}
        />
      {:else}
        <control.component
          {parameter}
          value={values[name]}
          {values}
          {context}
          {planned}
          onchange={(value) => {
            onchange(changed(name, value), label);
            beforeDrag = undefined;
          }}
          onpreview={(value) => {
            beforeDrag ??= step;
            onpreview?.(changed(name, value), label);
          }}
          oncancel={() => {
            beforeDrag = refusal = undefined;
            oncancel?.();
          }}
        />
      {/if}
      {#if field !== undefined || (context.hasSheet && needsSwitch(parameter))}
        <FieldSwitch
          {name}
          label={parameter.label}
          on={field !== undefined}
          onchange={(value) => onchange(changed(name, value), label)}
        />
      {/if}
    </Field>
  {/each}
{:else}
  <p class="muted">{operation.summary}</p>
{/each}
{#if context.editCode && isKernelStep(step)}
  <Field label="Code"><Button icon={Code} onclick={context.editCode}>Edit Code</Button></Field>
{/if}
{#if refusal}<Notice kind="error">{refusal}</Notice>{/if}
