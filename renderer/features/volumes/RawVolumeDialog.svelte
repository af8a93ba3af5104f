<script lang="ts">
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import { MAX_SLICES, type RawLayout } from '@shared/imaging/volumes/raw-layout';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Field from '../../ui/Field.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Answering } from '../../ui/show-dialog';

  const SIDES = [
    { side: 'width', label: 'Width', max: MAX_SIDE },
    { side: 'height', label: 'Height', max: MAX_SIDE },
    { side: 'slices', label: 'Slices', max: MAX_SLICES },
  ] as const;
  const SAMPLES = [
    { value: 'u8', label: '8 bits' },
    { value: 'u16', label: '16 bits' },
    { value: 'u16be', label: '16 bits, big-endian' },
    { value: 'i16', label: 'Signed 16 bits' },
    { value: 'i16be', label: 'Signed 16 bits, big-endian' },
  ] as const;

  let { name, initial, onclose }: { name: string; initial: RawLayout } & Answering<RawLayout> =
    $props();

  let layout = $derived(initial);
</script>

<Dialog
  title="Open “{name}”"
  width={340}
  onclose={() => onclose()}
  onaccept={() => onclose(layout)}
>
  <div>
    <p class="muted">A raw file does not give its own size, so check these against its source.</p>
    {#each SIDES as { side, label, max } (side)}
      <Field {label}>
        <NumberField
          {label}
          value={layout[side]}
          min={1}
          {max}
          integer
          onchange={(value) => (layout = { ...layout, [side]: value })}
        />
      </Field>
    {/each}
    <Field label="Samples">
      <Select
        label="Samples"
        value={layout.sample}
        options={SAMPLES}
        onchange={(sample) => (layout = { ...layout, sample })}
      />
    </Field>
  </div>
  {#snippet actions()}
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button variant="primary" onclick={() => onclose(layout)}>Open</Button>
  {/snippet}
</Dialog>

<style>
  div {
    --number-width: 96px;
    display: grid;
    gap: var(--space-2);
  }
</style>
