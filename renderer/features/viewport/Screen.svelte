<script lang="ts">
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import { DISPLAY_P3, SRGB } from '@shared/pixels/color/color-space';
  import type { Engine } from '@shared/engine/engine';
  import type { Plan } from '@shared/imaging/plans/plan';
  import { DEFAULT_STYLE } from '@shared/view/presenter';
  import { Viewer } from '@shared/view/viewer';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import type { View } from '../../editor/view.svelte';
  import { gpu } from '../../platform/gpu.svelte';
  import { openSurface } from '../../platform/surface';

  interface Props {
    open: Pick<OpenDocument, 'moving'> & {
      plan: Plan | undefined;
      standIn?: Plan | undefined;
      changedLocally?: boolean;
      view: Pick<View, 'size' | 'pixelRatio' | 'state' | 'camera'>;
    };
    engine: Engine;
    /** The picture with a mask or its clipping shown on it, which takes the place of the plan. */
    tinted?: Plan | undefined;
    /** Called with undefined when a new picture is begun. */
    onerror(error: unknown): void;
  }

  const CHECKER_SIDE = 8;

  let { open, engine, tinted, onerror }: Props = $props();

  let canvas: HTMLCanvasElement;
  let viewer = $state.raw<Viewer>();
  const wideGamut = new MediaQuery('color-gamut: p3');
  const dark = new MediaQuery('prefers-color-scheme: dark');
  const moving = $derived(open.moving);

  $effect(() => {
    const { view } = open;
    const surface = openSurface(canvas, {
      device: engine.device,
      colorSpace: wideGamut.current ? 'display-p3' : 'srgb',
      copied: gpu.copiesFrames,
    });
    if (!surface) return onerror(new Error('The window could not get a WebGPU canvas.'));
    const created = new Viewer(engine, {
      space: wideGamut.current ? DISPLAY_P3 : SRGB,
      target: () => surface.target(view.size),
      shown: () => surface.shown(),
      requestFrame: (draw) => requestAnimationFrame(draw),
      onState: (state) => (view.state = state),
      onError: (error) => onerror(error),
    });
    viewer = created;
    return () => {
      created.destroy();
      surface.destroy();
      view.state = 'previewing';
    };
  });

  $effect(() => {
    const { view } = open;
    const observer = new ResizeObserver(([entry]) => {
      const box = entry?.devicePixelContentBoxSize[0];
      if (!box) return;
      view.size = { width: box.inlineSize, height: box.blockSize };
      view.pixelRatio = devicePixelRatio;
    });
    observer.observe(canvas, { box: 'device-pixel-content-box' });
    return () => observer.disconnect();
  });

  $effect(() => {
    void dark.current;
    const [red, green, blue] =
      parseCssColor(getComputedStyle(canvas).backgroundColor) ?? DEFAULT_STYLE.surround;
    const checkerSide = Math.round(CHECKER_SIDE * open.view.pixelRatio);
    viewer?.setStyle({ ...DEFAULT_STYLE, surround: [red, green, blue], checkerSide });
  });

  $effect(() => viewer?.look(open.view.camera, open.view.size));

  $effect(() => {
    const local = untrack(() => open.changedLocally ?? false);
    void viewer?.show(open.standIn ?? tinted ?? open.plan, { moving, local });
    untrack(() => onerror(undefined));
  });
</script>

<canvas bind:this={canvas}></canvas>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    background: var(--backdrop);
  }
</style>
