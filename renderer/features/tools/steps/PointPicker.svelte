<script lang="ts">
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Advice from '../overlay/Advice.svelte';
  import { pointPicker } from '../../../editor/point-picker.svelte';

  let { open }: { open: OpenDocument } = $props();

  function pick(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    pointPicker.answer?.(open.view.toDocument({ x: event.offsetX, y: event.offsetY }));
  }
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && pointPicker.answer?.(undefined)} />

{#if pointPicker.answer}
  <div role="presentation" onpointerdown={pick}></div>
  <Advice>Click the picture to pick a colour. Escape cancels.</Advice>
{/if}

<style>
  div {
    position: absolute;
    inset: 0;
    cursor: crosshair;
    pointer-events: auto;
  }
</style>
