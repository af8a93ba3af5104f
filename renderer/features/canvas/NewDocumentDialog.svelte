<script lang="ts">
  import { sameSize, sizeOf, type Size } from '@shared/base/geometry/rect';
  import type { SampleFormat } from '@shared/pixels/pixels';
  import Field from '../../ui/Field.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import { labelOf } from '../../ui/words';
  import SizeDialog from './SizeDialog.svelte';

  const PRESETS = [
    { label: 'Full HD', width: 1920, height: 1080 },
    { label: '4K', width: 3840, height: 2160 },
    { label: 'Square', width: 1080, height: 1080 },
    { label: 'A4 at 300 ppi', width: 2480, height: 3508 },
    { label: 'Icon', width: 256, height: 256 },
  ] as const;
  const BACKGROUNDS = ['white', 'black', 'transparent'].map((value) => ({
    value,
    label: labelOf(value),
  }));
  const DEPTHS = [
    { value: 'u8', label: '8 bits' },
    { value: 'u16', label: '16 bits' },
  ] as const;

  let { onclose }: Answering<{ size: Size; color: string; depth: SampleFormat }> = $props();

  let size = $state.raw(sizeOf(PRESETS[0]));
  let color = $state('white');
  let depth = $state<SampleFormat>('u8');

  const preset = $derived(PRESETS.find((candidate) => sameSize(candidate, size))?.label);
  const options = $derived(
    [...PRESETS.map(({ label }) => label), ...(preset ? [] : ['Custom'])].map((label) => ({
      value: label,
      label,
    })),
  );
</script>

<SizeDialog
  title="New Picture"
  action="Create"
  bind:size
  onaccept={() => onclose({ size, color, depth })}
  oncancel={() => onclose()}
>
  <Field label="Preset">
    <Select
      label="Preset"
      value={preset ?? 'Custom'}
      {options}
      onchange={(chosen) => (size = sizeOf(PRESETS.find(({ label }) => label === chosen) ?? size))}
    />
  </Field>
  <Field label="Background">
    <Select
      label="Background"
      value={color}
      options={BACKGROUNDS}
      onchange={(chosen) => (color = chosen)}
    />
  </Field>
  <Field label="Depth">
    <Segmented
      label="Depth"
      value={depth}
      options={DEPTHS}
      onchange={(chosen) => (depth = chosen)}
    />
  </Field>
</SizeDialog>
