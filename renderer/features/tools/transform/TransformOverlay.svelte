<script lang="ts">
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import InsetOutline from '../steps/InsetOutline.svelte';
  import { toolbox } from '../toolbox.svelte';
  import LayerHandles from './LayerHandles.svelte';
  import { isDrawn } from './picking';
  import { snapper } from './snapper.svelte';

  let { open }: { open: OpenDocument } = $props();

  const tool = $derived(toolbox.active.command);
  const { x, y } = $derived(snapper.lines ?? { x: undefined, y: undefined });
  const crossing = $derived(open.view.toScreen({ x: x ?? 0, y: y ?? 0 }));
</script>

{#if tool === 'tool.move'}<InsetOutline {open} />{/if}
{#if x !== undefined}<span data-snap="x" style:left="{crossing.x}px" style:height="100%"
  ></span>{/if}
{#if y !== undefined}<span data-snap="y" style:top="{crossing.y}px" style:width="100%"></span>{/if}
{#if tool === 'tool.transform' || isDrawn(open.layer)}<LayerHandles {open} />{/if}

<style>
  span {
    position: absolute;
    top: 0;
    left: 0;
    width: 1px;
    height: 1px;
    background: #f0f;
  }
</style>
