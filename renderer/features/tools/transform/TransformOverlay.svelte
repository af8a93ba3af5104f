<script lang="ts">
  import { cornersOf } from '@shared/base/geometry/projection';
  import type { Point, Rect } from '@shared/base/geometry/rect';
  import { drawnAs } from '@shared/document/layer';
  import { outlineOf } from '@shared/editing/transforming';
  import Outline from '../overlay/Outline.svelte';
  import InsetOutline from '../steps/InsetOutline.svelte';
  import type { ToolProps } from '../tool';
  import { marquee } from './choosing.svelte';
  import LayerHandles from './LayerHandles.svelte';
  import { snapper } from './snapper.svelte';

  let { open, command }: ToolProps = $props();

  const { x, y } = $derived(snapper.snapped?.lines ?? { x: undefined, y: undefined });
  const crossing = $derived(open.view.toScreen({ x: x ?? 0, y: y ?? 0 }));
  const several = $derived(open.layers.length > 1);

  function onScreen(box: Rect): Point[] {
    return cornersOf(box).map((corner) => open.view.toScreen(corner));
  }
</script>

{#if command === 'tool.move'}<InsetOutline {open} />{/if}
{#if x !== undefined}<span data-snap="x" style:left="{crossing.x}px" style:height="100%"
  ></span>{/if}
{#if y !== undefined}<span data-snap="y" style:top="{crossing.y}px" style:width="100%"></span>{/if}
<svg aria-hidden="true">
  {#each snapper.snapped?.gaps ?? [] as gap, index (index)}
    {const from = $derived(open.view.toScreen(gap.from))}
    {const to = $derived(open.view.toScreen(gap.to))}
    {const level = $derived(gap.from.y === gap.to.y)}
    {const end = $derived(level ? 'm0 -4v8m0 -4' : 'm-4 0h8m-4 0')}
    <path d="M{from.x} {from.y}{end}L{to.x} {to.y}{end}" />
    <text
      data-gap
      x={(from.x + to.x) / 2 + (level ? 0 : 7)}
      y={(from.y + to.y) / 2 + (level ? -6 : 4)}
      text-anchor={level ? 'middle' : 'start'}
    >
      {Math.round(gap.length)}
    </text>
  {/each}
</svg>
{#each several ? open.layers : [] as layer (layer.id)}
  {const outline = $derived(open.plan && outlineOf(layer, open.plan))}
  {#if outline}<Outline name="selected" corners={onScreen(outline)} />{/if}
{/each}
{#if marquee.box}
  <Outline name="marquee" corners={onScreen(marquee.box)} />
{:else if command === 'tool.transform' || several || drawnAs(open.layer)}
  <LayerHandles {open} />
{/if}

<style>
  span {
    position: absolute;
    top: 0;
    left: 0;
    width: 1px;
    height: 1px;
    background: #f0f;
  }
  path {
    stroke: #f0f;
  }
  text {
    fill: #fff;
    stroke: #a0a;
    stroke-width: 3;
    paint-order: stroke;
    font-size: var(--font-small);
  }
</style>
