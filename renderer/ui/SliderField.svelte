<script lang="ts">
  import NumberField from './NumberField.svelte';
  import { stepFor } from './numbers';
  import Slider from './Slider.svelte';
  import type { Gesture } from './types';

  interface Props extends Gesture<number> {
    label: string;
    value: number | undefined;
    /** What may be typed. */
    min: number;
    max: number;
    /** What the slider covers, where that is less. */
    range?: readonly [number, number] | undefined;
    colors?: readonly string[] | undefined;
    integer?: boolean | undefined;
    unit?: string | undefined;
    placeholder?: string | undefined;
    onreset?: (() => void) | undefined;
    ontext?: ((text: string) => boolean) | undefined;
  }

  let {
    label,
    value,
    min,
    max,
    range,
    colors,
    integer,
    onchange,
    onpreview,
    oncancel,
    onreset,
    ...field
  }: Props = $props();

  let previewed = $state<number>();
  const [low, high] = $derived(range ?? [min, max]);
  const step = $derived(integer ? 1 : Math.min(1, stepFor(low, high)));
</script>

<div class="slider-field">
  {#if Number.isFinite(high - low)}
    <Slider
      {label}
      value={value ?? low}
      min={low}
      max={high}
      {step}
      {colors}
      {onreset}
      onpreview={(next) => {
        previewed = next;
        onpreview?.(next);
      }}
      onchange={(next) => {
        previewed = undefined;
        onchange(next);
      }}
      oncancel={() => {
        previewed = undefined;
        oncancel?.();
      }}
    />
  {/if}
  <NumberField
    {label}
    value={previewed ?? value}
    {min}
    {max}
    {step}
    {integer}
    {onchange}
    {...field}
  />
</div>

<style>
  .slider-field {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
  }
</style>
