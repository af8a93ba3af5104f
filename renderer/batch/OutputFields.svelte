<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import { DEFAULT_TEMPLATE, NAME_FIELDS } from '@shared/batch/name-template';
  import { OUTPUT_FORMATS, outputFormatNamed } from '@shared/export/formats';
  import { DEFAULT_MATTE, DEFAULT_QUALITY } from '@shared/export/options';
  import { CHROMA_CHOICES } from '@shared/image/image-info';
  import type { OutputOptions } from '@shared/export/options';
  import { OUTPUT_OPTION_HELP } from '@shared/recipe/output-options';
  import { formatBytes } from '@shared/strings/quantities';
  import { METADATA_OPTIONS } from '../files/export/metadata-options';
  import Checkbox from '../ui/Checkbox.svelte';
  import ColorField from '../ui/ColorField.svelte';
  import Field from '../ui/Field.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Menu from '../ui/Menu.svelte';
  import Select from '../ui/Select.svelte';
  import SliderField from '../ui/SliderField.svelte';
  import TextField from '../ui/TextField.svelte';
  import { toasts } from '../ui/toasts.svelte';
  import type { Option } from '../ui/types';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  type Name = keyof OutputOptions;

  const AS_SOURCE = { value: '', label: 'Same as the source' };
  const FORMATS = Object.values(OUTPUT_FORMATS).map(({ extensions: [value], title }) => ({
    value,
    label: title,
  }));
  // The default is left out of the recipe.
  const METADATA = METADATA_OPTIONS.map(({ value, label }) => ({
    value: value === 'keep' ? '' : value,
    label,
  }));
  const CHROMA = [
    { value: '', label: 'Automatic' },
    ...CHROMA_CHOICES.map((value) => ({ value, label: value })),
  ];
  /** Shown when the format is each source's own. */
  const COMMON: readonly Name[] = ['quality', 'maxBytes'];

  const { options } = $derived(output);
  const template = $derived(output.name ?? DEFAULT_TEMPLATE);
  const format = $derived(outputFormatNamed(options.format ?? ''));
  const depths = $derived(
    (format?.depths ?? [8, 16]).map((bits) => ({ value: `${bits}`, label: `${bits} bits` })),
  );
  // A setting that is in force always shows, so that it can be undone.
  const shows = (name: Name): boolean =>
    (format?.options ?? COMMON).includes(name) || name in options;
  const fields = $derived(
    Object.keys(NAME_FIELDS).map((field) => ({
      label: `{${field}}`,
      run: () => rename(`${template}-{${field}}`),
    })),
  );

  function attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      toasts.report(error);
    }
  }

  const rename = (text: string): void =>
    attempt(() => recipe.changeOutput(output.id, { name: text.trim() || undefined }));
  const set = (name: Name, label: string) => (value: unknown) =>
    attempt(() => recipe.setOption(output, name, value, label));
</script>

{#snippet choice(name: Name, label: string, choices: Option[], value = String(options[name] ?? ''))}
  <Field {label}>
    <Select {label} {value} options={choices} onchange={set(name, label)} />
  </Field>
{/snippet}

{#snippet tick(name: Name, label: string)}
  <Field label="">
    <Checkbox {label} checked={options[name] === true} onchange={set(name, label)} />
  </Field>
{/snippet}

{#snippet typed(
  name: Name,
  label: string,
  placeholder: string,
  value = String(options[name] ?? ''),
)}
  <Field {label} description={OUTPUT_OPTION_HELP[name].description}>
    <TextField {label} {placeholder} {value} onchange={(text) => set(name, label)(text.trim())} />
  </Field>
{/snippet}

<Field
  label="Name"
  description={Object.entries(NAME_FIELDS)
    .map(([field, text]) => `{${field}}: ${text}`)
    .join('\n')}
>
  <TextField label="Name" value={template} onchange={rename} />
  <Menu items={fields}>
    {#snippet trigger(props)}<IconButton icon={Braces} label="Add a field" {...props} />{/snippet}
  </Menu>
</Field>
{@render choice('format', 'Format', [AS_SOURCE, ...FORMATS], format?.extensions[0] ?? '')}
{#if shows('quality') && !options.lossless}
  <Field label="Quality">
    <SliderField
      label="Quality"
      value={options.quality ?? DEFAULT_QUALITY}
      min={1}
      max={100}
      integer
      onchange={set('quality', 'Quality')}
      onreset={() => set('quality', 'Quality')('')}
    />
  </Field>
{/if}
{#if shows('maxBytes')}
  {@render typed(
    'maxBytes',
    'Largest file',
    'No limit',
    options.maxBytes ? formatBytes(options.maxBytes) : '',
  )}
{/if}
{#if shows('depth')}{@render choice('depth', 'Depth', [AS_SOURCE, ...depths])}{/if}
{#if shows('chroma')}{@render choice('chroma', 'Chroma', CHROMA)}{/if}
{#if shows('matte')}
  <Field label="Matte" description={OUTPUT_OPTION_HELP.matte.description}>
    <ColorField
      label="Matte"
      value={options.matte ?? DEFAULT_MATTE}
      onchange={set('matte', 'Matte')}
    />
  </Field>
{/if}
{#if 'frames' in options || format?.name === 'gif'}
  {@render typed('frames', 'Frames', 'Same as the source')}
  {@render typed('fps', 'Frame rate', 'Same as the source')}
{/if}
{@render choice(
  'metadata',
  'Metadata',
  METADATA,
  options.metadata === 'keep' ? '' : (options.metadata ?? ''),
)}
{#if shows('lossless')}{@render tick('lossless', 'Lossless')}{/if}
{#if shows('palette')}{@render tick('palette', 'At most 256 colours')}{/if}
{#if shows('progressive')}{@render tick('progressive', 'Progressive')}{/if}
{@render tick('toSrgb', 'Convert to sRGB')}
