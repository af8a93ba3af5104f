import { Engine } from '@shared/engine/engine';
import { compileJpegDecoder } from '@shared/imaging/jpeg/decoder';
import { DISPLAY_P3, SRGB } from '@shared/pixels/color/color-space';
import { compileViewAhead } from '@shared/view/compile-ahead';
import { untrack } from 'svelte';
import { gpu } from '../platform/gpu.svelte';
import { checkImagesOn } from '../platform/images';
import type { Workspace } from './workspace.svelte';

/** While a file is being chosen. Whatever fails here fails again for that file, which reports it. */
function compileAhead(engine: Engine): void {
  const screen = matchMedia('(color-gamut: p3)').matches ? DISPLAY_P3 : SRGB;
  const format = navigator.gpu.getPreferredCanvasFormat();
  void Promise.allSettled([compileJpegDecoder(engine), compileViewAhead(engine, screen, format)]);
}

/** Gives the workspace an engine on each device that the window gets. */
export function connectEngine(workspace: Workspace): void {
  $effect.root(() => {
    $effect(() => {
      if (gpu.state.status !== 'ready') return;
      const { device, software, memory } = gpu.state;
      const engine = new Engine(device, { software, ...memory, failures: gpu.recentLosses });
      checkImagesOn(engine);
      if (!software) compileAhead(engine);
      untrack(() => workspace.useEngine(engine));
      return () => engine.destroy();
    });
    $effect(() => {
      // An engine that has failed is about to give everything back.
      if (workspace.documents.length === 0) workspace.engine?.emptyCache().catch(() => undefined);
    });
  });
}
