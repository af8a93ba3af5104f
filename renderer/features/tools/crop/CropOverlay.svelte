<script lang="ts">
  import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Outline from '../overlay/Outline.svelte';
  import Handle from '../overlay/Handle.svelte';
  import { BOX_HANDLES, resizeCursor } from '../overlay/handles';
  import { resizeBox } from './crop-drags';
  import { cropSession } from './crop-session.svelte';

  let { open }: { open: OpenDocument } = $props();

  const crop = $derived(cropSession.current(open));

  // Leaving the tool or the tab drops the crop, once the page has settled.
  $effect(() => {
    const shown = open;
    return () => queueMicrotask(() => cropSession.reset(shown));
  });
</script>

{#if crop}
  {const middle = $derived(open.view.toScreen(pointIn(crop.box, CENTRE)))}
  <div
    class={{ shaded: cropSession.changes(open) }}
    style:left="{middle.x}px"
    style:top="{middle.y}px"
    style:width="{crop.box.width * open.view.scale}px"
    style:height="{crop.box.height * open.view.scale}px"
  ></div>
  {#each BOX_HANDLES as { name, place } (name)}
    <Handle
      {open}
      {name}
      cursor={resizeCursor(place)}
      at={open.view.toScreen(pointIn(crop.box, place))}
      begin={() => resizeBox(open, crop, place)}
    />
  {/each}
{/if}
{#if cropSession.line}
  <Outline name="level" corners={cropSession.line.map((end) => open.view.toScreen(end))} />
{/if}

<style>
  div {
    position: absolute;
    outline: 1px solid #fff;
    translate: -50% -50%;
  }
  .shaded {
    box-shadow: 0 0 0 200vmax #0009;
  }
  /* The thirds. */
  .shaded::before,
  .shaded::after {
    content: '';
    position: absolute;
    inset: 0 33.33%;
    border: solid #ffffff59;
    border-width: 0 1px;
  }
  .shaded::after {
    inset: 33.33% 0;
    border-width: 1px 0;
  }
</style>
