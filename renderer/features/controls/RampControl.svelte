<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { SRGB } from '@shared/pixels/color/color-space';
  import { hexColor, opaqueHex, parseCssColor } from '@shared/pixels/color/css-color';
  import { addRampStop, moveRampStop } from '@shared/pixels/color/fill';
  import type { ColorStop, OpacityStop, Ramp } from '@shared/pixels/color/fill';
  import { rampColors, sampleRamp } from '@shared/pixels/color/ramp';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import IconButton from '../../ui/IconButton.svelte';
  import PercentField from '../../ui/PercentField.svelte';
  import type { Gesture } from '../../ui/types';
  import PointBoard from './PointBoard.svelte';

  type Stop = ColorStop | OpacityStop;
  type Row = 'colors' | 'opacities';

  /** Opacity stops stand above the colours, and colour stops below them. */
  let { value, ...gesture }: Gesture<Partial<Ramp>> & { value: Ramp } = $props();

  let row = $state<Row>('colors');
  let chosen = $state(0);
  const stops: readonly Stop[] = $derived(value[row]);
  const selected = $derived(Math.min(chosen, stops.length - 1));
  const stop = $derived(stops[selected]);
  const ramp = $derived(
    sampleRamp({ ...value, reverse: false }, SRGB)
      .map(({ color, position }) => `${hexColor(color)} ${(position * 100).toFixed(2)}%`)
      .join(),
  );

  function stopAt(list: Row, position: number): Stop {
    const color = rampColors(value, SRGB)(position);
    const own = list === 'colors' ? { color: opaqueHex(color) } : { opacity: color[3] };
    return { position, midpoint: 0.5, ...own };
  }

  function changing<Given>(change: (given: Given) => Partial<Stop>): Gesture<Given> {
    return reportingAs(gesture, (given) => ({
      [row]: stops.map((own) => (own === stop ? { ...own, ...change(given) } : own)),
    }));
  }
</script>

{#snippet board(list: Row, noun: string)}
  <PointBoard
    label="{noun}s"
    {noun}
    items={value[list] as readonly Stop[]}
    bind:selected={() => (row === list ? selected : -1), (index) => ([row, chosen] = [list, index])}
    pointOf={({ position }) => ({ x: position, y: 0.5 })}
    colorOf={(own) => ('color' in own ? own.color : `hsl(0 0% ${100 - own.opacity * 100}%)`)}
    add={(items, { x }) => addRampStop(items, stopAt(list, x))}
    move={(items, index, { x }) => moveRampStop(items, index, x)}
    {...reportingAs(gesture, (items: readonly Stop[]) => ({ [list]: items }))}
  >
    <div class="track" title="Click to add a stop"></div>
  </PointBoard>
{/snippet}

<div class="stops">
  {@render board('opacities', 'Opacity stop')}
  <div class="ramp" style:--ramp="linear-gradient(to right, {ramp})"></div>
  {@render board('colors', 'Colour stop')}
</div>
{#if stop}
  <Field label={'color' in stop ? 'Stop colour' : 'Stop opacity'}>
    {#if 'color' in stop}
      {const { color } = $derived(stop)}
      <ColorField
        label="Stop colour"
        value={color}
        {...changing((text: string) => ({ color: parseCssColor(text) ? text : color }))}
      />
    {:else}
      <PercentField
        label="Stop opacity"
        value={stop.opacity}
        {...changing((opacity: number) => ({ opacity }))}
      />
    {/if}
    <IconButton
      icon={Trash}
      label="Remove this stop"
      disabled={stops.length <= 2}
      onclick={() => gesture.onchange({ [row]: stops.toSpliced(selected, 1) })}
    />
  </Field>
  <Field label="Location">
    <PercentField
      label="Stop location"
      value={stop.position}
      {...reportingAs(gesture, (to: number) => ({ [row]: moveRampStop(stops, selected, to) }))}
    />
  </Field>
  {#if selected > 0}
    <Field label="Midpoint" description="Where this stop and the one before it mix evenly.">
      <PercentField
        label="Stop midpoint"
        value={stop.midpoint}
        min={0.05}
        max={0.95}
        {...changing((midpoint: number) => ({ midpoint }))}
      />
    </Field>
  {/if}
{/if}

<style>
  .stops {
    padding: var(--space-1) 0;
  }
  .track {
    height: 22px;
  }
  .ramp {
    height: var(--space-5);
    margin: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--ramp), var(--checkerboard);
  }
</style>
