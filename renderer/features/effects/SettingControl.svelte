<script lang="ts">
  import { sameData } from '@shared/base/same-data';
  import type { Setting } from '@shared/document/effects/declaration';
  import { LAYER_BLEND_MODES } from '@shared/pixels/color/blend-modes';
  import { CONTOURS } from '@shared/pixels/color/contour';
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import type { Fill, GradientFill } from '@shared/pixels/color/fill';
  import type { Pattern } from '@shared/pixels/color/pattern';
  import Checkbox from '../../ui/Checkbox.svelte';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import PercentField from '../../ui/PercentField.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import type { Gesture, Option } from '../../ui/types';
  import { labelOf } from '../../ui/words';
  import FillControl from '../controls/FillControl.svelte';
  import GradientFillControl from '../controls/GradientFillControl.svelte';
  import PatternControl from './PatternControl.svelte';

  interface Props extends Gesture<unknown> {
    setting: Setting;
    value: unknown;
  }

  const LETTERS_IN_A_ROW = 22;

  let { setting, value, ...gesture }: Props = $props();

  const { label, description } = $derived(setting);
  const onreset = (): void => gesture.onchange(setting.default);
  const optionsOf = (names: readonly string[]): Option[] =>
    names.map((name) => ({ value: name, label: labelOf(name) }));
</script>

{#if setting.type === 'fill'}
  <FillControl {label} value={value as Fill} colorsOnly={setting.colorsOnly} {...gesture} />
{:else if setting.type === 'pattern'}
  <PatternControl {label} {description} value={value as Pattern | null} {...gesture} />
{:else if setting.type === 'gradient'}
  <GradientFillControl value={value as GradientFill} {...gesture} />
{:else}
  <Field label={setting.type === 'switch' ? '' : label} {description}>
    {#if 'min' in setting}
      {const { min, max, slider: range, type } = $derived(setting)}
      {const shared = $derived({ label, value: Number(value), min, max, range, onreset })}
      {#if type === 'share'}
        <PercentField {...shared} {...gesture} />
      {:else}
        <SliderField {...shared} unit={type === 'angle' ? '°' : 'px'} {...gesture} />
      {/if}
    {:else if setting.type === 'switch'}
      <span title={description}>
        <Checkbox {label} checked={value === true} onchange={gesture.onchange} />
      </span>
    {:else if setting.type === 'color'}
      <ColorField
        {label}
        value={String(value)}
        {...reportingAs(gesture, (text: string) => (parseCssColor(text) ? text : value))}
      />
    {:else if setting.type === 'contour'}
      {const known = $derived(Object.entries(CONTOURS))}
      {const name = $derived(known.find(([, contour]) => sameData(contour, value))?.[0])}
      <Select
        {label}
        value={name ?? 'custom'}
        options={optionsOf([...Object.keys(CONTOURS), ...(name ? [] : ['custom'])])}
        onchange={(chosen) => gesture.onchange(known.find(([own]) => own === chosen)?.[1] ?? value)}
      />
    {:else}
      {const names = $derived(setting.type === 'choice' ? setting.choices : LAYER_BLEND_MODES)}
      {const Chooser = $derived(names.join('').length <= LETTERS_IN_A_ROW ? Segmented : Select)}
      <Chooser
        {label}
        value={String(value)}
        options={optionsOf(names)}
        onchange={gesture.onchange}
      />
    {/if}
  </Field>
{/if}
