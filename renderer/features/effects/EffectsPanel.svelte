<script lang="ts">
  import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { EFFECT_NAMES } from '@shared/document/effects';
  import { mostOf, NO_STYLING, type Styling } from '@shared/document/effects/styling';
  import { updateLayer } from '@shared/document/layer-tree';
  import { changeStyling } from '@shared/document/styling-edits';
  import type { Fill } from '@shared/pixels/color/fill';
  import type { Change } from '../../editor/open-document.svelte';
  import type { PanelProps } from '../../editor/panel';
  import CommandButton from '../../ui/CommandButton.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import PanelFooter from '../../ui/PanelFooter.svelte';
  import PercentField from '../../ui/PercentField.svelte';
  import type { Gesture } from '../../ui/types';
  import FillControl from '../controls/FillControl.svelte';
  import BlendingOptions from './BlendingOptions.svelte';
  import EffectRow from './EffectRow.svelte';

  let { open }: PanelProps = $props();

  const layer = $derived(open.layer);
  const styling = $derived(layer.styling ?? NO_STYLING);
  const hasEffects = $derived(styling.effects.length > 0);

  function editing<Value>(label: string, change: (value: Value) => Change): Gesture<Value> {
    return {
      onchange: (value) => open.edit(label, change(value)),
      onpreview: (value) => open.preview(label, change(value)),
      oncancel: () => open.cancel(),
    };
  }

  function restyling(changes: Partial<Styling>): Change {
    return (document) => changeStyling(document, layer.id, () => changes);
  }

  function refilling(fill: Fill): Change {
    return (document) =>
      updateLayer(document, layer.id, (old) => (old.kind === 'fill' ? { ...old, fill } : old));
  }
</script>

<div class="effects">
  <div class="general">
    {#if layer.kind === 'fill'}
      <FillControl label="Fill layer" value={layer.fill} {...editing('Change Fill', refilling)} />
    {/if}
    <Field label="Fill opacity" description="Fades the layer itself, and not its effects.">
      <PercentField
        label="Fill opacity"
        value={styling.fillOpacity}
        onreset={() => open.edit('Fill Opacity', restyling({ fillOpacity: 1 }))}
        {...editing('Fill Opacity', (fillOpacity: number) => restyling({ fillOpacity }))}
      />
    </Field>
  </div>
  {#if layer.kind === 'adjustment'}
    <p class="muted">An adjustment layer has no outline for effects to follow.</p>
  {:else}
    <ul aria-label="Layer effects" class={{ hidden: !styling.visible }}>
      {#each EFFECT_NAMES.toReversed() as kind (kind)}
        {const alike = $derived(styling.effects.filter((effect) => effect.kind === kind))}
        {#each alike.length > 0 ? alike : [undefined] as effect, index (index)}
          <EffectRow
            {open}
            place={{ kind, index }}
            {effect}
            canRepeat={alike.length < mostOf(kind)}
          />
        {/each}
      {/each}
    </ul>
  {/if}
  {#key layer.id}
    <BlendingOptions
      {styling}
      hasOutline={layer.kind !== 'adjustment'}
      hasMask={layer.mask !== undefined}
      gesture={(label) => editing(label, restyling)}
    />
  {/key}
</div>
<PanelFooter>
  <span class="truncate muted">On “{layer.name}”</span>
  {const toggle = $derived(styling.visible ? 'Hide All Effects' : 'Show All Effects')}
  <IconButton
    icon={styling.visible ? Eye : EyeOff}
    label={toggle}
    disabled={!hasEffects}
    onclick={() => open.edit(toggle, restyling({ visible: !styling.visible }))}
  />
  <CommandButton command="effects.copy" icon={ClipboardCopy} />
  <CommandButton command="effects.paste" icon={ClipboardPaste} />
  <CommandButton command="effects.clear" icon={Trash} />
</PanelFooter>

<style>
  .effects {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }
  .general {
    padding: var(--space-1) var(--space-3);
  }
  .hidden :global(header) {
    text-decoration: line-through;
  }
  p {
    padding: var(--space-2) var(--space-6);
    text-align: center;
    text-wrap: balance;
  }
  span {
    flex: 1;
  }
</style>
