import { Engine } from '@shared/engine/engine';
import { untrack } from 'svelte';
import { gpu } from '../platform/gpu.svelte';
import { checkImagesOn } from '../platform/images';
import type { Workspace } from './workspace.svelte';

/** Gives the workspace an engine on each device that the window gets. */
export function connectEngine(workspace: Workspace): void {
  $effect.root(() => {
    $effect(() => {
      if (gpu.state.status !== 'ready') return;
      const { device, software, systemMemory } = gpu.state;
      const engine = new Engine(device, { software, systemMemory, failures: gpu.recentLosses });
      checkImagesOn(engine);
      untrack(() => workspace.useEngine(engine));
      return () => engine.destroy();
    });
    $effect(() => {
      // An engine that has failed is about to give everything back.
      if (workspace.documents.length === 0) workspace.engine?.emptyCache().catch(() => undefined);
    });
  });
}
