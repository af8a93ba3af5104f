<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import { fieldExamples } from '@shared/files/fields/examples';
  import { DEFAULT_TEMPLATE } from '@shared/files/output/name-template';
  import { FLAT_OUTPUTS, outputFormatNamed } from '@shared/files/formats/formats';
  import { batchFields } from '@shared/files/output/fields';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import OutputSize from './OutputSize.svelte';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  const FORMAT_CHOICES = [
    { value: '', label: 'Same as the source' },
    ...FLAT_OUTPUTS.map(({ extensions: [value], title }) => ({ value, label: title })),
  ];

  const { options } = $derived(output);
  const template = $derived(output.name ?? DEFAULT_TEMPLATE);
  const fields = $derived(
    fieldExamples().map(({ field }) => ({
      label: field,
      run: () => rename(`${template}-${field}`),
    })),
  );

  function rename(text: string): void {
    try {
      recipe.changeOutput(output.id, { name: text.trim() || undefined });
    } catch (error) {
      toasts.report(error);
    }
  }
</script>

<Field
  label="Name"
  description={fieldExamples()
    .map(({ field, explanation }) => `${field}: ${explanation}`)
    .join('\n')}
>
  <TextField label="Name" value={template} onchange={rename} />
  <Menu items={fields}>
    {#snippet trigger(props)}<IconButton icon={Braces} label="Add a field" {...props} />{/snippet}
  </Menu>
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
<OptionFields
  fields={batchFields(options)}
  values={options}
  onchange={(changes) => recipe.setOptions(output, changes)}
/>
