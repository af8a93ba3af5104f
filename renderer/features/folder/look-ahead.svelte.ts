import { untrack } from 'svelte';
import { DISPLAY_P3, SRGB } from '@shared/pixels/color/color-space';
import { levelFor } from '@shared/view/camera';
import { forDisplay } from '@shared/view/display';
import type { View } from '../../editor/view.svelte';
import type { Folder } from './folder.svelte';
import { folders } from './folders.svelte';

/** A key that is held down, or a pause in a drag, should not start a decode. */
const CALM_MILLISECONDS = 150;

/** Puts what the view first shows of each neighbour in the engine's cache. */
async function prepare(folder: Folder, view: View, signal: AbortSignal): Promise<void> {
  const screen = matchMedia('(color-gamut: p3)').matches ? DISPLAY_P3 : SRGB;
  for (const picture of folder.nearby.slice(1)) {
    const open = await folder.loader.load(picture, { waiting: false }).catch(() => undefined);
    const plan = await open?.currentPlan().catch(() => undefined);
    signal.throwIfAborted();
    if (!open || !plan) continue;
    Object.assign(open.view, { size: view.size, pixelRatio: view.pixelRatio });
    const preview = forDisplay(plan.at(levelFor(open.view.camera.zoom)), screen);
    await open.planner?.engine.read(preview, { signal });
  }
}

/** Loads the pictures beside the one that is being edited, while nothing else is going on. */
export function lookAhead(): void {
  let prepared: readonly unknown[] = [];
  $effect(() => {
    const folder = folders.current;
    const open = folder?.editing?.open;
    if (!folder || !open || open.moving || open.planning || open.view.state === 'previewing')
      return;
    const { nearby } = folder;
    if (nearby.every((one, index) => one === prepared[index] && untrack(() => one.open))) return;
    const stopping = new AbortController();
    const timer = setTimeout(() => {
      void folder.loader.keepOnly(nearby);
      // Whatever is wrong with a picture is said when the user goes to it.
      prepare(folder, open.view, stopping.signal).then(
        () => (prepared = nearby),
        () => undefined,
      );
    }, CALM_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  });
}
