<script lang="ts">
  import type { OptionField } from '@shared/files/options/declaration';
  import { readOption } from '@shared/files/options/reading';
  import { splitPatterns } from '@shared/files/options/split-patterns';
  import { helpOf } from '@shared/files/options/wording';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import ColorField from '../../../ui/ColorField.svelte';
  import Field from '../../../ui/Field.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import Select from '../../../ui/Select.svelte';
  import SliderField from '../../../ui/SliderField.svelte';
  import TextField from '../../../ui/TextField.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import type { Option as Item } from '../../../ui/types';
  import FileField from './FileField.svelte';
  import LargestFileField from './LargestFileField.svelte';

  interface Props {
    option: OptionField['option'];
    value: unknown;
    /** A checkbox starts at the edge, and not beside the other fields' labels. */
    flush: boolean;
    /** With a legal value, or with none to leave the option out. */
    onchange(value: unknown): void;
  }

  let { option, value, flush, onchange }: Props = $props();

  const PATTERNS_HELP = 'Patterns with commas between them, such as *.jpg, drafts/**';

  const { label } = $derived(option);
  const description = $derived(helpOf(option));
  const shown = $derived((value ?? option.default) as string | number | boolean | undefined);
  const text = $derived(String(shown ?? ''));
  const hasDefault = $derived(option.default !== undefined);

  /** Empty text leaves the option out. */
  function set(given: unknown): void {
    try {
      onchange(given === '' ? undefined : readOption(option, given, label));
    } catch (error) {
      toasts.report(error);
    }
  }
</script>

{#snippet list(label: string, items: Item[])}
  <Field {label} {description}>
    {#if option.control === 'segmented' && hasDefault}
      <Segmented {label} value={text} options={items} onchange={set} />
    {:else}
      <Select
        {label}
        value={items.some((item) => item.value === text) ? text : ''}
        options={hasDefault ? items : [{ value: '', label: option.blank ?? 'Automatic' }, ...items]}
        onchange={set}
      />
    {/if}
  </Field>
{/snippet}

{#snippet checkbox(off: false | '')}
  <Checkbox {label} checked={shown === true} onchange={(on) => set(on || off)} />
{/snippet}

{#if option.control === 'largest-file'}
  <LargestFileField bytes={value as number | undefined} {onchange} />
{:else if option.type === 'switch' && option.opposite && !hasDefault && !option.control}
  {const words = $derived(option.asChoice ?? { label, on: 'Yes', off: 'No' })}
  {@render list(words.label, [
    { value: 'true', label: words.on },
    { value: 'false', label: words.off },
  ])}
{:else if option.type === 'switch'}
  {const off = $derived(option.opposite ? false : '')}
  {#if flush}{@render checkbox(off)}{:else}<Field label="">{@render checkbox(off)}</Field>{/if}
{:else if option.type === 'choice'}
  {const { choices, labels, meanings } = $derived(option)}
  {@render list(
    label,
    choices.map(String).map((value) => ({ value, label: labels?.[value] ?? value })),
  )}
  {#if meanings}<p class="muted">{meanings[text]}</p>{/if}
{:else if option.type === 'file'}
  {const { extensions, blank } = $derived(option)}
  <FileField {label} {description} {extensions} {blank} grant={text || undefined} {onchange} />
{:else if option.type === 'patterns'}
  <Field {label} description={option.legal ? description : PATTERNS_HELP}>
    <TextField
      {label}
      placeholder={option.blank}
      value={((value ?? []) as string[]).join(', ')}
      onchange={(typed) => set(splitPatterns(typed))}
    />
  </Field>
{:else}
  <Field {label} {description}>
    {#if option.type === 'color'}
      <ColorField {label} value={text} onchange={set} />
    {:else if option.type === 'number' && hasDefault}
      {const { min, max, integer } = $derived(option)}
      <SliderField
        {label}
        value={Number(shown)}
        {min}
        {max}
        {integer}
        onpreview={set}
        onchange={set}
      />
    {:else}
      <TextField
        {label}
        placeholder={option.blank}
        value={text}
        onchange={(typed) => set(typed.trim())}
      />
    {/if}
  </Field>
{/if}

<style>
  p {
    margin-top: var(--space-1);
    font-size: var(--font-small);
  }
</style>
