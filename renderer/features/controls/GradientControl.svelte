<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { hexColor, opaqueHex, parseCssColor, type Rgba } from '@shared/pixels/color/css-color';
  import { addStop, formatGradient, moveStop, parseGradient } from '@shared/pixels/color/gradient';
  import type { GradientParameter } from '@shared/operations/declaring/parameters';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import type { Gesture } from '../../ui/types';
  import type { ControlProps } from './control';
  import PointBoard from './PointBoard.svelte';

  const PERCENTAGE = { min: 0, max: 100, integer: true, unit: '%' };

  let { parameter, value, onchange, onpreview, oncancel }: ControlProps<GradientParameter> =
    $props();

  let chosen = $state(0);
  const stops = $derived(parseGradient(String(value)) ?? []);
  const selected = $derived(Math.min(chosen, stops.length - 1));
  const { position, color } = $derived(
    stops[selected] ?? { position: 0, color: [0, 0, 0, 1] as const },
  );
  const ramp = $derived(
    stops.map((stop) => `${hexColor(stop.color)} ${stop.position * 100}%`).join(),
  );

  const withAlpha = ([red, green, blue]: Rgba, alpha: number): Rgba => [red, green, blue, alpha];
  const recolored = (next: Rgba): typeof stops => stops.with(selected, { position, color: next });

  /** Reports a field's gestures as changes to the whole gradient. */
  function reporting<Given>(change: (given: Given) => typeof stops): Gesture<Given> {
    return {
      onchange: (given) => onchange(formatGradient(change(given))),
      onpreview: (given) => onpreview?.(formatGradient(change(given))),
      oncancel,
    };
  }

  /** A colour that says nothing of opacity leaves the stop's own. */
  function typed(text: string): Rgba {
    const next = parseCssColor(text) ?? color;
    return next[3] < 1 ? next : withAlpha(next, color[3]);
  }
</script>

<div class="gradient">
  <PointBoard
    label={parameter.label}
    noun="Stop"
    items={stops}
    bind:selected={() => selected, (index) => (chosen = index)}
    pointOf={(stop) => ({ x: stop.position, y: 0 })}
    colorOf={(stop) => opaqueHex(stop.color)}
    add={(items, { x }) => addStop(items, x)}
    move={(items, index, { x }) => moveStop(items, index, x)}
    {...reporting((items: typeof stops) => items)}
  >
    <div class="ramp" style:--ramp="linear-gradient(to right, {ramp})"></div>
  </PointBoard>
  <div>
    <Field label="Colour">
      <ColorField
        label="Stop colour"
        value={opaqueHex(color)}
        {...reporting((text: string) => recolored(typed(text)))}
      />
      <IconButton
        icon={Trash}
        label="Remove this stop"
        disabled={stops.length <= 2}
        onclick={() => onchange(formatGradient(stops.toSpliced(selected, 1)))}
      />
    </Field>
    <Field label="Opacity">
      <SliderField
        label="Stop opacity"
        value={Math.round(color[3] * 100)}
        {...PERCENTAGE}
        {...reporting((percent: number) => recolored(withAlpha(color, percent / 100)))}
      />
    </Field>
    <Field label="Position">
      <SliderField
        label="Stop position"
        value={Math.round(position * 100)}
        {...PERCENTAGE}
        {...reporting((percent: number) => moveStop(stops, selected, percent / 100))}
      />
    </Field>
  </div>
</div>

<style>
  .gradient {
    display: grid;
    flex: 1;
    gap: var(--space-4);
    min-width: 0;
  }
  .ramp {
    height: var(--space-6);
    border-radius: var(--radius);
    background: var(--ramp), var(--checkerboard);
  }
</style>
