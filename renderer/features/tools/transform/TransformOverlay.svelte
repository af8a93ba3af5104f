<script lang="ts">
  import InsetOutline from '../steps/InsetOutline.svelte';
  import type { ToolProps } from '../tool';
  import LayerHandles from './LayerHandles.svelte';
  import { snapper } from './snapper.svelte';
  import { drawnAs } from '@shared/document/layer';

  let { open, command }: ToolProps = $props();

  const { x, y } = $derived(snapper.lines ?? { x: undefined, y: undefined });
  const crossing = $derived(open.view.toScreen({ x: x ?? 0, y: y ?? 0 }));
</script>

{#if command === 'tool.move'}<InsetOutline {open} />{/if}
{#if x !== undefined}<span data-snap="x" style:left="{crossing.x}px" style:height="100%"
  ></span>{/if}
{#if y !== undefined}<span data-snap="y" style:top="{crossing.y}px" style:width="100%"></span>{/if}
{#if command === 'tool.transform' || drawnAs(open.layer)}<LayerHandles {open} />{/if}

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
