<script lang="ts">
  import { DEFAULT_TEMPLATE } from '@shared/files/output/name-template';
  import {
    FLAT_OUTPUTS,
    outputFormatNamed,
    outputFormatOfPath,
  } from '@shared/files/formats/formats';
  import { labelsOfSet } from '@shared/files/options/wording';
  import { batchFields, type OutputField } from '@shared/files/output/fields';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import Field from '../../ui/Field.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import FieldsMenu from './FieldsMenu.svelte';
  import OutputSize from './OutputSize.svelte';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  const FORMAT_CHOICES = [
    { value: '', label: 'Same as the source' },
    ...FLAT_OUTPUTS.map(({ extensions: [value], title }) => ({ value, label: title })),
  ];

  const MAIN = ['lossless', 'quality', 'maxBytes', 'iconSizes', 'page'];

  const { options } = $derived(output);
  const template = $derived(output.name ?? DEFAULT_TEMPLATE);
  const fields = $derived(batchFields(options));
  /** The few that most outputs need are always in sight. */
  const inGroup = (group: string): OutputField[] =>
    fields.filter(
      ({ name, option }) => group === (option.section ?? (MAIN.includes(name) ? 'main' : 'more')),
    );

  /** An extension stays at the end. */
  function withField(name: string, field: string): string {
    return name.replace(outputFormatOfPath(name) ? /\.[^.]+$/ : /$/, (end) => `-${field}${end}`);
  }

  function rename(text: string): void {
    try {
      recipe.changeOutput(output.id, { name: text.trim() || undefined });
    } catch (error) {
      toasts.report(error);
    }
  }
</script>

{#snippet controls(shown: readonly OutputField[])}
  <OptionFields
    fields={shown}
    values={options}
    onchange={(changes) => recipe.setOptions(output, changes)}
  />
{/snippet}

{#snippet group(title: string, shown: readonly OutputField[])}
  {#if shown.length > 0}
    <Disclosure {title} summary={labelsOfSet(shown, options)}>
      {@render controls(shown)}
    </Disclosure>
  {/if}
{/snippet}

<Field label="Name" description="It may hold fields, and a slash makes a folder.">
  <TextField label="Name" value={template} onchange={rename} />
  <FieldsMenu columns={recipe.columns} onchoose={(field) => rename(withField(template, field))} />
</Field>
<Field label="Format">
  <Select
    label="Format"
    value={outputFormatNamed(options.format ?? '')?.extensions[0] ?? ''}
    options={FORMAT_CHOICES}
    onchange={(format) => recipe.setOptions(output, { format: format || undefined })}
  />
</Field>
<OutputSize {recipe} {output} />
{@render controls(inGroup('main'))}
{@render group('Encoding', inGroup('more'))}
{@render group('Metadata and colour', inGroup('metadata'))}
