<script lang="ts">
  import { SRGB } from '@shared/pixels/color/color-space';
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import type { Picture } from '@shared/engine/picture';
  import {
    applies,
    type ExportSettings,
    type ExportSetup,
  } from '@shared/files/output/dialog-settings';
  import type { FormatOption } from '@shared/files/formats/declaration';
  import { FLAT_OUTPUTS } from '@shared/files/formats/formats';
  import { FORMATS } from '@shared/files/formats/table';
  import { CHROMA_CHOICES } from '@shared/files/formats/image-info';
  import type { Size } from '@shared/base/geometry/rect';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import ColorField from '../../../ui/ColorField.svelte';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import Select from '../../../ui/Select.svelte';
  import SliderField from '../../../ui/SliderField.svelte';
  import LargestFileField from './LargestFileField.svelte';
  import { METADATA_OPTIONS } from './metadata-options';

  interface Props {
    setup: ExportSetup;
    picture: Picture;
    frames: number;
    onchange(changes: Partial<ExportSettings>): void;
  }

  let { setup, picture, frames, onchange }: Props = $props();

  const FORMAT_CHOICES = FLAT_OUTPUTS.map(({ name, title }) => ({
    value: name,
    label: title,
  }));

  const METADATA = [
    { value: 'usual', label: 'No location in a copy' },
    ...METADATA_OPTIONS,
  ] as const;

  const { settings, canKeepCompression } = $derived(setup);
  const format = $derived(FORMATS[settings.format]);
  const size = $derived(setup.size ?? picture);
  const depths = $derived([
    { value: 'own', label: 'As the picture' },
    ...format.depths.map((bits) => ({
      value: String(bits),
      label: `${bits} bits${bits === 32 ? ', float' : ''}`,
    })),
  ]);
  const shows = (name: FormatOption): boolean => applies(name, setup);
</script>

{#snippet option(
  name: 'lossless' | 'palette' | 'progressive' | 'toSrgb' | 'keepCompression' | 'numbered',
  label: string,
)}
  <Field label="">
    <Checkbox
      {label}
      checked={settings[name]}
      onchange={(checked) => onchange({ [name]: checked })}
    />
  </Field>
{/snippet}

{#snippet side(name: keyof Size, label: string)}
  <NumberField
    {label}
    value={size[name]}
    min={1}
    max={MAX_SIDE}
    integer
    unit="px"
    onchange={(pixels) => onchange({ scale: pixels / picture[name] })}
  />
{/snippet}

<section>
  <Field label="Format">
    <Select
      label="Format"
      value={settings.format}
      options={FORMAT_CHOICES}
      onchange={(name) => onchange({ format: name })}
    />
  </Field>
  {#if shows('numbered') && frames > 1}{@render option('numbered', 'A file for each frame')}{/if}
  {#if canKeepCompression}{@render option('keepCompression', 'Do not compress again')}{/if}
  {#if shows('lossless')}{@render option('lossless', 'Lossless')}{/if}
  {#if shows('palette')}{@render option('palette', 'At most 256 colours')}{/if}
  {#if shows('quality')}
    <Field label="Quality">
      <SliderField
        label="Quality"
        value={settings.quality}
        min={1}
        max={100}
        integer
        onpreview={(quality) => onchange({ quality })}
        onchange={(quality) => onchange({ quality })}
      />
    </Field>
  {/if}
  {#if shows('maxBytes')}
    <LargestFileField bytes={settings.maxBytes} onchange={(maxBytes) => onchange({ maxBytes })} />
  {/if}
  {#if shows('chroma')}
    <Field label="Chroma" description="4:4:4 keeps fine colour detail. 4:2:0 makes a smaller file.">
      <Segmented
        label="Chroma"
        value={settings.chroma}
        options={CHROMA_CHOICES.map((value) => ({ value, label: value }))}
        onchange={(chroma) => onchange({ chroma })}
      />
    </Field>
  {/if}
  {#if shows('depth')}
    <Field label="Depth">
      <Select
        label="Depth"
        value={String(format.depths.find((bits) => bits === settings.depth) ?? 'own')}
        options={depths}
        onchange={(value) =>
          onchange({ depth: format.depths.find((bits) => String(bits) === value) })}
      />
    </Field>
  {/if}
  {#if shows('matte') && !picture.opaque}
    <Field label="Matte" description="The colour that shows through transparent parts.">
      <ColorField
        label="Matte"
        value={settings.matte}
        onchange={(matte) => parseCssColor(matte) && onchange({ matte })}
      />
    </Field>
  {/if}
  {#if shows('progressive')}
    {@render option('progressive', format.optionLabels?.progressive ?? 'Progressive')}
  {/if}
</section>

<section>
  <Field label="Size">
    {@render side('width', 'Width')}
    <span class="muted">×</span>
    {@render side('height', 'Height')}
  </Field>
  <Field label="Scale">
    <SliderField
      label="Scale"
      value={Math.round(settings.scale * 1000) / 10}
      min={0.1}
      max={1000}
      range={[1, 100]}
      unit="%"
      onpreview={(percent) => onchange({ scale: percent / 100 })}
      onchange={(percent) => onchange({ scale: percent / 100 })}
      onreset={() => onchange({ scale: 1 })}
    />
  </Field>
</section>

{#if format.profile}
  <section>
    <Field label="Metadata">
      <Select
        label="Metadata"
        value={settings.metadata ?? 'usual'}
        options={METADATA}
        onchange={(metadata) => onchange({ metadata: metadata === 'usual' ? undefined : metadata })}
      />
    </Field>
    {#if picture.space.id !== SRGB.id}{@render option('toSrgb', 'Convert to sRGB')}{/if}
  </section>
{/if}

<style>
  section {
    --number-width: 72px;
  }
  section + section {
    margin-top: var(--space-2);
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
  }
</style>
