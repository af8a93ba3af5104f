<script lang="ts">
  import { setAtMoment } from '@shared/document/keyframe-edits';
  import { isAnimated, STILL, valueAt } from '@shared/operations/declaring/keyframes';
  import { isWhole } from '@shared/document/step-edits';
  import { clamp } from '@shared/base/geometry/rect';
  import type {
    LengthParameter,
    NumberParameter,
    Value,
  } from '@shared/operations/declaring/parameters';
  import { parseNumber } from '../../ui/numbers';
  import SliderField from '../../ui/SliderField.svelte';
  import type { ControlProps } from './control';
  import KeyframeButton from './KeyframeButton.svelte';

  const ACROSS_PICTURE = 2000;

  let {
    parameter,
    value,
    values,
    context,
    planned,
    ...gesture
  }: ControlProps<NumberParameter | LengthParameter> = $props();

  const moment = $derived(context.moment ?? STILL);
  const percentage = $derived(typeof value === 'string');
  const whole = $derived(isWhole(parameter));
  /** What a percentage is of, in pixels. */
  const side = $derived(parameter.type === 'length' ? planned?.input[parameter.of] : undefined);

  const shown = $derived.by(() => {
    if (value === undefined)
      return parameter.type === 'number' && planned?.photo
        ? parameter.fromPhoto?.(planned.photo)
        : undefined;
    if (!isAnimated(value)) return parseFloat(String(value));
    return whole ? Math.round(valueAt(value, moment)) : valueAt(value, moment);
  });

  const scale = $derived.by(() => {
    const { min, max, slider, unit } = parameter;
    // A distance that runs across the picture gets a slider to match. A border or a margin does not.
    const range =
      side && slider && slider[1] >= ACROSS_PICTURE
        ? ([Math.max(min, -Math.round(side / 2)), Math.min(max, Math.max(side, min + 1))] as const)
        : slider;
    if (!percentage) return { min, max, range, unit, integer: whole };
    const least = min < 0 ? -100 : Math.min(min, 1);
    return { min: -Infinity, max: Infinity, range: [least, 100] as const, unit: '%' };
  });

  /** Keyframes hold pixels. */
  const keyable = $derived.by(() => {
    if (!percentage || shown === undefined) return shown;
    return side && clamp(Math.round((shown * side) / 100), parameter.min, parameter.max);
  });

  function valueFor(next: number): Value {
    return percentage ? `${next}%` : setAtMoment(value, next, moment);
  }

  /** An empty field resets the parameter, and a length's unit can be typed. */
  function ontext(text: string): boolean {
    const typed = parseNumber(text);
    const unit = parameter.type === 'length' && !isAnimated(value) && /(%|px)\s*$/.exec(text)?.[1];
    if (text.trim() === '') gesture.onchange(undefined);
    else if (unit && typed !== undefined)
      gesture.onchange(unit === '%' ? `${typed}%` : Math.round(typed));
    else return false;
    return true;
  }
</script>

<SliderField
  label={parameter.label}
  value={shown}
  {...scale}
  colors={typeof parameter.track === 'function' ? parameter.track(values) : parameter.track}
  placeholder="Auto"
  {ontext}
  onchange={(next) => gesture.onchange(valueFor(next))}
  onpreview={(next) => gesture.onpreview?.(valueFor(next))}
  oncancel={gesture.oncancel}
  onreset={isAnimated(value) ? undefined : () => gesture.onchange(undefined)}
/>
{#if context.moment}
  <KeyframeButton
    label={parameter.label}
    {value}
    current={keyable}
    {moment}
    onchange={gesture.onchange}
  />
{/if}
