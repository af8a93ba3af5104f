<script lang="ts">
  import { GRADIENT_METHODS, GRADIENT_STYLES } from '@shared/pixels/color/fill';
  import { MAX_GRADIENT_SCALE, MIN_GRADIENT_SCALE } from '@shared/pixels/color/fill';
  import type { GradientFill } from '@shared/pixels/color/fill';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import PercentField from '../../ui/PercentField.svelte';
  import Select from '../../ui/Select.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import type { Gesture } from '../../ui/types';
  import { labelOf } from '../../ui/words';
  import RampControl from './RampControl.svelte';

  interface Props extends Gesture<GradientFill> {
    value: GradientFill;
    /** Leaves out how it lies, for something that lays the colours in a way of its own. */
    colorsOnly?: boolean | undefined;
  }

  let { value, colorsOnly = false, ...gesture }: Props = $props();

  const parts = $derived(
    reportingAs(gesture, (part: Partial<GradientFill>) => ({ ...value, ...part })),
  );
</script>

<RampControl {value} {...parts} />
{#if !colorsOnly}
  <Field label="Style">
    <Select
      label="Gradient style"
      value={value.style}
      options={GRADIENT_STYLES.map((style) => ({ value: style, label: labelOf(style) }))}
      onchange={(style) => parts.onchange({ style })}
    />
    <Checkbox
      label="Reverse"
      checked={value.reverse}
      onchange={(reverse) => parts.onchange({ reverse })}
    />
  </Field>
  <Field label="Angle">
    <SliderField
      label="Gradient angle"
      value={value.angle}
      min={-360}
      max={360}
      range={[-180, 180]}
      integer
      unit="°"
      {...reportingAs(parts, (angle: number) => ({ angle }))}
    />
  </Field>
  <Field label="Scale">
    <PercentField
      label="Gradient scale"
      value={value.scale}
      min={MIN_GRADIENT_SCALE}
      max={MAX_GRADIENT_SCALE}
      range={[0.1, 2]}
      {...reportingAs(parts, (scale: number) => ({ scale }))}
    />
  </Field>
  {#each ['x', 'y'] as const as axis (axis)}
    <Field label="Offset {axis.toUpperCase()}">
      <PercentField
        label="Gradient offset {axis.toUpperCase()}"
        value={value.offset[axis]}
        min={-1}
        {...reportingAs(parts, (to: number) => ({ offset: { ...value.offset, [axis]: to } }))}
      />
    </Field>
  {/each}
{/if}
<Field label="Smoothness">
  <PercentField
    label="Gradient smoothness"
    value={value.smoothness}
    {...reportingAs(parts, (smoothness: number) => ({ smoothness }))}
  />
</Field>
<Field label="Method" description="How the colours mix between stops.">
  <Select
    label="Gradient method"
    value={value.method}
    options={GRADIENT_METHODS.map((method) => ({ value: method, label: labelOf(method) }))}
    onchange={(method) => parts.onchange({ method })}
  />
</Field>
