<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import { DEFAULT_TEMPLATE, NAME_FIELDS } from '@shared/files/output/name-template';
  import { FLAT_OUTPUTS, outputFormatNamed } from '@shared/files/formats/formats';
  import { DEFAULT_MATTE, DEFAULT_QUALITY } from '@shared/files/output/options';
  import { CHROMA_CHOICES } from '@shared/files/formats/image-info';
  import type { OutputOptions } from '@shared/files/output/options';
  import { OUTPUT_OPTIONS } from '@shared/files/output/options';
  import LargestFileField from '../../features/files/export/LargestFileField.svelte';
  import { METADATA_OPTIONS } from '../../features/files/export/metadata-options';
  import Checkbox from '../../ui/Checkbox.svelte';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Option } from '../../ui/types';
  import type { OutputDraft, RecipeDraft } from './recipe-draft.svelte';

  let { recipe, output }: { recipe: RecipeDraft; output: OutputDraft } = $props();

  type Name = keyof OutputOptions;

  const AS_SOURCE = { value: '', label: 'Same as the source' };
  const FORMAT_CHOICES = FLAT_OUTPUTS.map(({ extensions: [value], title }) => ({
    value,
    label: title,
  }));
  const METADATA = [{ value: '', label: 'No location in copies' }, ...METADATA_OPTIONS];
  /** As the source, if that has the same format. */
  const AUTOMATIC = { value: '', label: 'Automatic' };
  const CHROMA = [AUTOMATIC, ...CHROMA_CHOICES.map((value) => ({ value, label: value }))];
  const YES_OR_NO = [AUTOMATIC, { value: 'true', label: 'Yes' }, { value: 'false', label: 'No' }];
  const PALETTE = [
    AUTOMATIC,
    { value: 'true', label: 'At most 256' },
    { value: 'false', label: 'All' },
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
  <Field
    {label}
    description={choices.includes(AUTOMATIC)
      ? 'Automatic follows a source that has the same format.'
      : undefined}
  >
    <Select {label} {value} options={choices} onchange={set(name, label)} />
  </Field>
{/snippet}

{#snippet tick(name: Name, label: string)}
  <Field label="">
    <Checkbox
      {label}
      checked={options[name] === true}
      onchange={(on) => set(name, label)(on || '')}
    />
  </Field>
{/snippet}

{#snippet typed(name: Name, label: string, placeholder: string)}
  <Field {label} description={OUTPUT_OPTIONS[name].description}>
    <TextField
      {label}
      {placeholder}
      value={String(options[name] ?? '')}
      onchange={(text) => set(name, label)(text.trim())}
    />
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
{@render choice('format', 'Format', [AS_SOURCE, ...FORMAT_CHOICES], format?.extensions[0] ?? '')}
{#if shows('quality') && !options.lossless}
  {@render typed(
    'quality',
    'Quality',
    format ? `As the source, or ${DEFAULT_QUALITY}` : AS_SOURCE.label,
  )}
{/if}
{#if shows('maxBytes')}
  <LargestFileField
    bytes={options.maxBytes}
    onchange={(bytes) => set('maxBytes', 'Largest file')(bytes ?? '')}
  />
{/if}
{#if shows('depth')}{@render choice('depth', 'Depth', [AS_SOURCE, ...depths])}{/if}
{#if shows('chroma')}{@render choice('chroma', 'Chroma', CHROMA)}{/if}
{#if shows('matte')}
  <Field label="Matte" description={OUTPUT_OPTIONS.matte.description}>
    <ColorField
      label="Matte"
      value={options.matte ?? DEFAULT_MATTE}
      onchange={set('matte', 'Matte')}
    />
  </Field>
{/if}
{#if 'frames' in options || format?.usuallyAnimated}
  {@render typed('frames', 'Frames', 'Same as the source')}
  {@render typed('fps', 'Frame rate', 'Same as the source')}
{/if}
{#if shows('lossless')}{@render choice('lossless', 'Lossless', YES_OR_NO)}{/if}
{#if shows('palette')}{@render choice('palette', 'Colours', PALETTE)}{/if}
{#if shows('progressive')}{@render choice('progressive', 'Progressive', YES_OR_NO)}{/if}
{@render choice('metadata', 'Metadata', METADATA)}
{@render tick('toSrgb', 'Convert to sRGB')}
{#if options.allowLoss}{@render tick('allowLoss', 'Replace despite losses')}{/if}
