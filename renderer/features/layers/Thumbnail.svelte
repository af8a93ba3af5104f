<script lang="ts">
  import type { Engine } from '@shared/engine/engine';
  import type { Plan } from '@shared/imaging/plans/plan';
  import { thumbnail } from '@shared/view/display';
  import { untrack } from 'svelte';

  interface Props {
    engine: Engine | undefined;
    plan: Plan | undefined;
    /** While the view needs the engine, the old thumbnail stays. */
    waiting: boolean;
  }

  const SIDE = 32;
  /** One adjustment often follows another, and should not have to queue behind a thumbnail. */
  const DELAY_MILLISECONDS = 300;

  let { engine, plan, waiting }: Props = $props();

  let canvas: HTMLCanvasElement;
  let drawn = $state<string>();

  async function draw(engine: Engine, plan: Plan, signal: AbortSignal): Promise<void> {
    const picture = thumbnail(plan, Math.ceil(SIDE * devicePixelRatio));
    if (picture.key === drawn) return;
    const { width, height, data } = await engine.read(picture, { format: 'u8', signal });
    signal.throwIfAborted();
    Object.assign(canvas, { width, height });
    canvas
      .getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
    canvas.style.width = `${(SIDE * width) / Math.max(width, height)}px`;
    drawn = picture.key;
  }

  $effect(() => {
    if (!engine || !plan || waiting) return;
    const drawing = new AbortController();
    // The view meets the same failure, and says what it is.
    const timer = setTimeout(
      () => draw(engine, plan, drawing.signal).catch(() => undefined),
      untrack(() => drawn) ? DELAY_MILLISECONDS : 0,
    );
    return () => {
      clearTimeout(timer);
      drawing.abort();
    };
  });
</script>

<span style:width="{SIDE}px" style:height="{SIDE}px">
  <canvas bind:this={canvas} hidden={drawn === undefined}></canvas>
</span>

<style>
  span:has([hidden]) {
    border-radius: 2px;
    background: var(--field);
  }
  span {
    display: grid;
    flex: none;
    place-items: center;
  }
  canvas {
    border-radius: 2px;
    background: var(--checkerboard);
    box-shadow: 0 0 0 1px var(--line);
  }
</style>
