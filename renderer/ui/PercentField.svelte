<script lang="ts">
  import { reportingAs } from './gestures';
  import SliderField from './SliderField.svelte';
  import type { Gesture } from './types';

  /** Takes and reports shares, where 1 is 100%. */
  interface Props extends Gesture<number> {
    label: string;
    value: number;
    min?: number;
    max?: number;
    range?: readonly [number, number] | undefined;
    onreset?: (() => void) | undefined;
  }

  let { label, value, min = 0, max = 1, range, onreset, ...gesture }: Props = $props();
</script>

<SliderField
  {label}
  value={Math.round(value * 100)}
  min={min * 100}
  max={max * 100}
  range={range && [range[0] * 100, range[1] * 100]}
  integer
  unit="%"
  {onreset}
  {...reportingAs(gesture, (percent: number) => percent / 100)}
/>
