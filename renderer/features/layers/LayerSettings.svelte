<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import { LAYER_BLEND_MODES } from '@shared/pixels/color/blend-modes';
  import { MAX_MASK_FEATHER } from '@shared/document/layer-base';
  import CommandButton from '../../ui/CommandButton.svelte';
  import { eachSelected, setBlend } from './layer-actions';
  import { toggleMask, withMask } from './mask-actions';
  import type { Change, OpenDocument } from '../../editor/open-document.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Select from '../../ui/Select.svelte';
  import SliderField from '../../ui/SliderField.svelte';
  import { labelOf } from '../../ui/words';

  let { open }: { open: OpenDocument } = $props();

  const layer = $derived(open.layer);
  const options = $derived(
    [...(layer.kind === 'group' ? ['pass-through' as const] : []), ...LAYER_BLEND_MODES].map(
      (value) => ({ value, label: labelOf(value) }),
    ),
  );
</script>

{#snippet percentage(label: string, step: string, value: number, change: (value: number) => Change)}
  <span>
    <span class="caption muted">{step.split(' ').at(-1)}</span>
    <SliderField
      {label}
      value={Math.round(value * 100)}
      min={0}
      max={100}
      integer
      unit="%"
      onpreview={(percent) => open.preview(step, change(percent / 100))}
      onchange={(percent) => open.edit(step, change(percent / 100))}
      oncancel={() => open.cancel()}
      onreset={() => open.edit(step, change(1))}
    />
  </span>
{/snippet}

<div class="settings">
  <Select
    label="Blend mode"
    value={layer.kind === 'group' && layer.passThrough ? 'pass-through' : layer.blend}
    {options}
    onchange={(mode) => setBlend(open, mode)}
  />
  {@render percentage('Layer opacity', 'Layer Opacity', layer.opacity, (opacity) =>
    eachSelected(open, (selected) => ({ ...selected, opacity })),
  )}
  {#if layer.mask}
    <span class="mask">
      <Checkbox label="Mask" checked={layer.mask.enabled} onchange={() => toggleMask(open)} />
      <CommandButton command="mask.invert" icon={ArrowLeftRight} />
      <CommandButton command="mask.delete" icon={Trash} />
    </span>
    {@render percentage('Mask density', 'Mask Density', layer.mask.density, (density) =>
      withMask(open, (mask) => ({ ...mask, density })),
    )}
    {const feathered = (feather: number): Change =>
      withMask(open, (mask) => ({ ...mask, feather }))}
    <span class="feather">
      <span class="caption muted">Feather</span>
      <SliderField
        label="Mask feather"
        value={layer.mask.feather ?? 0}
        min={0}
        max={MAX_MASK_FEATHER}
        range={[0, 100]}
        unit="px"
        onpreview={(feather) => open.preview('Mask Feather', feathered(feather))}
        onchange={(feather) => open.edit('Mask Feather', feathered(feather))}
        oncancel={() => open.cancel()}
        onreset={() => open.edit('Mask Feather', feathered(0))}
      />
    </span>
  {/if}
</div>

<style>
  .settings {
    --number-width: 48px;
    display: grid;
    flex: none;
    grid-template-columns: 108px minmax(0, 1fr);
    gap: var(--space-1) var(--space-2);
    padding: 6px var(--space-2);
    border-top: 1px solid var(--line);
  }
  span {
    display: flex;
    align-items: center;
  }
  .feather {
    grid-column: 2;
  }
  .caption {
    flex: none;
    width: 48px;
  }
  .mask > :global(label) {
    flex: 1;
    padding-left: var(--space-1);
  }
</style>
