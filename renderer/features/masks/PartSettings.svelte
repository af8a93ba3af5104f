<script lang="ts" generics="Part extends DeclaredPart">
  import Pipette from '@lucide/svelte/icons/pipette';
  import { PART_KINDS, type DeclaredPart } from '@shared/document/marks/parts';
  import { isNumeric } from '@shared/document/step-edits';
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import { onDestroy } from 'svelte';
  import { explain } from '../../editor/in-turn';
  import ColorField from '../../ui/ColorField.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import type { Gesture } from '../../ui/types';

  interface Props extends Gesture<Part> {
    part: Part;
    /** Goes before each control's name, where other controls are near. */
    prefix?: string;
    pickColor?: ((signal: AbortSignal) => Promise<string | undefined>) | undefined;
  }

  let { part, prefix = '', pickColor, onchange, onpreview, oncancel }: Props = $props();

  const { parameters = {}, settings = [] } = $derived(PART_KINDS[part.kind]);
  const values = $derived(Object.fromEntries(Object.entries(part)));
  let picking = $state.raw<AbortController>();
  onDestroy(() => picking?.abort());

  const changed = (name: string, value: number | string): Part => ({ ...part, [name]: value });

  async function pick(name: string): Promise<void> {
    const { signal } = (picking = new AbortController());
    try {
      const color = await pickColor?.(signal);
      if (color && !signal.aborted) onchange(changed(name, color));
    } finally {
      picking = undefined;
    }
  }
</script>

{#each Object.entries(parameters).filter( ([name]) => settings.includes(name) ) as [name, parameter] (name)}
  {const label = $derived(prefix + parameter.label)}
  <Field label={parameter.label} description={parameter.description}>
    {#if isNumeric(parameter)}
      <SliderField
        {label}
        value={Number(values[name])}
        min={parameter.min}
        max={parameter.max}
        range={parameter.slider}
        unit={parameter.unit}
        onchange={(value) => onchange(changed(name, value))}
        onpreview={(value) => onpreview?.(changed(name, value))}
        onreset={() => onchange(changed(name, Number(parameter.default)))}
        {oncancel}
      />
    {:else}
      <ColorField
        {label}
        value={String(values[name])}
        onchange={(text) => parseCssColor(text) && onchange(changed(name, text.trim()))}
        onpreview={(text) => onpreview?.(changed(name, text))}
        {oncancel}
      />
      {#if pickColor}
        <IconButton
          icon={Pipette}
          label="Pick the range’s colour from the picture"
          pressed={picking !== undefined}
          onclick={() => (picking ? picking.abort() : pick(name).catch(explain))}
        />
      {/if}
    {/if}
  </Field>
{/each}
