<script lang="ts" module>
  /** The bar is short of room, so the choice shows only to those who have a pen. */
  let hasPen = $state(false);
</script>

<script lang="ts">
  import Select from '../../../ui/Select.svelte';
  import type { Option } from '../../../ui/types';
  import OptionSlider from '../options/OptionSlider.svelte';
  import type { ToolProps } from '../tool';
  import { brushOf, MAX_BRUSH_SIZE, type PressureUse } from './settings.svelte';

  const PRESSURE_USES: Option<PressureUse>[] = [
    { value: 'size', label: 'Pen: size' },
    { value: 'opacity', label: 'Pen: opacity' },
    { value: 'both', label: 'Pen: both' },
    { value: 'none', label: 'Pen: off' },
  ];

  let { command }: ToolProps = $props();

  const brush = $derived(brushOf(command));
</script>

<svelte:window onpointermove={({ pointerType }) => (hasPen ||= pointerType === 'pen')} />

{#if brush}
  <OptionSlider
    label="Size"
    min={1}
    max={MAX_BRUSH_SIZE}
    range={[1, 300]}
    unit="px"
    bind:value={brush.size}
  />
  <OptionSlider label="Hardness" bind:value={brush.hardness} />
  <OptionSlider label="Opacity" min={1} bind:value={brush.opacity} />
  {#if hasPen && command !== 'tool.heal'}
    <div title="What the pressure of a pen changes">
      <Select
        label="Pen pressure"
        options={PRESSURE_USES}
        value={brush.pressure}
        onchange={(use) => (brush.pressure = use)}
      />
    </div>
  {/if}
{/if}

<style>
  div {
    display: flex;
    flex: 0 1 104px;
    min-width: 0;
  }
</style>
