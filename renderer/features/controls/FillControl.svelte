<script lang="ts">
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import { gradientThrough, type Fill } from '@shared/pixels/color/fill';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import { reportingAs } from '../../ui/gestures';
  import Segmented from '../../ui/Segmented.svelte';
  import type { Gesture } from '../../ui/types';
  import GradientFillControl from './GradientFillControl.svelte';

  /** Rows of fields for a colour or a gradient. Whatever it reports is valid. */
  interface Props extends Gesture<Fill> {
    label: string;
    value: Fill;
    colorsOnly?: boolean | undefined;
  }

  const KINDS = [
    { value: 'color', label: 'Colour' },
    { value: 'gradient', label: 'Gradient' },
  ];

  let { label, value, colorsOnly, ...gesture }: Props = $props();

  const kind = $derived(typeof value === 'string' ? 'color' : 'gradient');

  function switched(): Fill {
    if (typeof value !== 'string') return value.colors[0]?.color ?? 'black';
    const [red = 0, green = 0, blue = 0, alpha = 0] = parseCssColor(value) ?? [];
    const isLight = red + green + blue > 2.4;
    return alpha > 0
      ? gradientThrough(value, isLight ? 'black' : 'white')
      : gradientThrough('black', 'white');
  }

  function typed(text: string): Fill {
    if (text.trim() === '') return 'transparent';
    return parseCssColor(text) ? text : value;
  }
</script>

<Field {label}>
  <Segmented
    label="{label} type"
    value={kind}
    options={KINDS}
    onchange={(chosen) => chosen !== kind && gesture.onchange(switched())}
  />
</Field>
{#if typeof value === 'string'}
  <Field label="Colour">
    <ColorField label="{label} colour" {value} {...reportingAs(gesture, typed)} />
  </Field>
{:else}
  <GradientFillControl {value} {colorsOnly} {...gesture} />
{/if}
