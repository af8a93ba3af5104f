<script lang="ts" module>
  import pLimit from 'p-limit';

  /** One after another, so that the first ones show soon and a change stops the rest. */
  const inTurn = pLimit(1);
</script>

<script lang="ts">
  import { lookOfPreset, withLook } from '@shared/editing/looks';
  import { planDocument } from '@shared/planning/layers/plan-document';
  import type { Preset } from '@shared/protocol/presets';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { drawSmall } from '../folder/thumbnails';
  import { layerForLook } from './looks.svelte';

  let { open, preset }: { open: OpenDocument; preset: Preset } = $props();

  const SIDE = 144;

  let canvas: HTMLCanvasElement;
  let drawn = $state(false);
  let drawnFor: unknown[] = [];

  $effect(() => {
    const { planner, document, moment } = open;
    const subject = [planner, document, preset];
    const busy = open.moving || open.planning || open.view.state === 'previewing';
    if (!planner || !preset.trusted || busy || subject.every((one, at) => one === drawnFor[at]))
      return;
    const look = lookOfPreset(preset.operations, preset.assets);
    const { id } = layerForLook(open);
    const drawing = new AbortController();
    const { signal } = drawing;
    inTurn(async () => {
      signal.throwIfAborted();
      const plan = await planDocument(planner, withLook(document, id, look), { moment, signal });
      const pixels = await drawSmall(planner.engine, plan, SIDE * devicePixelRatio, signal);
      signal.throwIfAborted();
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
      canvas.getContext('2d')?.putImageData(pixels, 0, 0);
      [drawn, drawnFor] = [true, subject];
      // Giving the preset meets the same failure, and says what it is.
    }).catch(() => undefined);
    return () => drawing.abort();
  });
</script>

<canvas bind:this={canvas} data-drawn={drawn}></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    aspect-ratio: 3 / 2;
    border-radius: var(--radius);
    background: var(--field);
    object-fit: cover;
  }
</style>
