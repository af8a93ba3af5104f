<script lang="ts">
  import { SRGB } from '@shared/pixels/color/color-space';
  import type { Picture } from '@shared/engine/picture';
  import { exportFields, type ExportChoices } from '@shared/files/output/dialog-settings';
  import { templateOf, withTypedName } from '@shared/files/output/export-outputs';
  import { FLAT_OUTPUTS } from '@shared/files/formats/formats';
  import type { Size } from '@shared/base/geometry/rect';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Select from '../../../ui/Select.svelte';
  import SliderField from '../../../ui/SliderField.svelte';
  import TextField from '../../../ui/TextField.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import OptionFields from '../options/OptionFields.svelte';
  import SizeField from '../options/SizeField.svelte';
  import type { ExportDraft } from './export-draft.svelte';

  interface Props {
    draft: ExportDraft;
    picture: Picture;
    frames: number;
  }

  let { draft, picture, frames }: Props = $props();

  const FORMAT_CHOICES = FLAT_OUTPUTS.map(({ name, title }) => ({
    value: name,
    label: title,
  }));

  const { setup, output } = $derived(draft);
  const { settings, canKeepCompression } = $derived(setup);
  const size = $derived(setup.size ?? picture);
  const fields = $derived(
    exportFields(setup, { frames, opaque: picture.opaque, srgb: picture.space.id === SRGB.id }),
  );

  const onchange = (changes: ExportChoices): void => draft.choose(changes);

  function rename(typed: string): void {
    try {
      if (output) draft.setOutput(withTypedName(output, typed));
    } catch (error) {
      toasts.report(error);
    }
  }
</script>

{#snippet options(section?: 'metadata')}
  <OptionFields
    fields={fields.filter(({ option }) => option.section === section)}
    values={settings}
    {onchange}
  />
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

{#if output}
  <section>
    <Field label="Name" description={'It takes the fields of a batch, such as {name} and {width}.'}>
      <TextField label="Name" value={templateOf(output)} onchange={rename} />
    </Field>
    <SizeField
      size={output.size}
      {picture}
      onchange={(size) => draft.setOutput({ ...output, size })}
    />
  </section>
{/if}

<section>
  <Field label="Format">
    <Select
      label="Format"
      value={settings.format}
      options={FORMAT_CHOICES}
      onchange={(name) => onchange({ format: name })}
    />
  </Field>
  {#if canKeepCompression}
    <Field label="">
      <Checkbox
        label="Do not compress again"
        checked={settings.keepCompression}
        onchange={(keepCompression) => onchange({ keepCompression })}
      />
    </Field>
  {/if}
  {@render options()}
</section>

{#if !output}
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
{/if}

<section>
  {@render options('metadata')}
</section>

<style>
  section {
    --number-width: 72px;
    margin-top: var(--space-2);
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
  }
</style>
