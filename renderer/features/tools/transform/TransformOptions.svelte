<script lang="ts">
  import FlipHorizontal from '@lucide/svelte/icons/carets-to-axis-dashed-vertical';
  import FlipVertical from '@lucide/svelte/icons/carets-to-axis-dashed-horizontal';
  import Link from '@lucide/svelte/icons/link';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import type { Layer } from '@shared/document/layer';
  import { untransformLayer } from '@shared/editing/transforming';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import NumberOption from '../options/NumberOption.svelte';
  import Option from '../options/Option.svelte';
  import { replacing, selectedBox } from './layer-drags';
  import { mirrored, transformFields } from './transform-fields';

  let { open }: { open: OpenDocument } = $props();

  let proportional = $state(true);
  const box = $derived(selectedBox(open));

  function edit(label: string, layer: Layer): void {
    open.edit(label, replacing(open, layer));
  }
</script>

{#if box && open.plan}
  {#each transformFields(box, open.plan, proportional) as { caption, action, layerFor, ...field } (caption)}
    <NumberOption
      {caption}
      width={field.unit ? 68 : 52}
      {...field}
      onchange={(value) => edit(action, layerFor(value))}
    />
    {#if caption === 'W'}
      <IconButton
        icon={Link}
        label="Keep the proportions of typed sizes"
        pressed={proportional}
        onclick={() => (proportional = !proportional)}
      />
    {/if}
  {/each}
  <Option width={76}>
    <IconButton
      icon={FlipHorizontal}
      label="Flip Horizontally"
      onclick={() => edit('Flip Layer', mirrored(box, 'x'))}
    />
    <IconButton
      icon={FlipVertical}
      label="Flip Vertically"
      onclick={() => edit('Flip Layer', mirrored(box, 'y'))}
    />
    <IconButton
      icon={RotateCcw}
      label="Reset Size and Angle"
      disabled={!box.layer.transform || box.layer.kind === 'group'}
      onclick={() => edit('Reset Transform', untransformLayer(box))}
    />
  </Option>
{/if}
