import { totalmem } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserWindow } from 'electron';
import { PROBE, type GRAPHICS_REQUESTS } from '@shared/protocol/graphics';
import type { Handlers } from '@shared/protocol/responder';
import { chosenBudget } from '../../system/runtime/gpu-memory';
import type { Services } from '../services';

const PROBE_LOOKS = 50;
const MILLISECONDS_BETWEEN_LOOKS = 100;
/** A capture is in the display's colour space, which moves values a long way. */
const PROBE_TOLERANCE = 55;

async function showsProbe({ webContents }: BrowserWindow): Promise<boolean> {
  const capture = await webContents.capturePage({ x: 1, y: 1, width: 2, height: 2 });
  const seen = capture.toBitmap();
  return [PROBE.blue, PROBE.green, PROBE.red].every(
    (value, channel) => Math.abs((seen[channel] ?? Infinity) - value) <= PROBE_TOLERANCE,
  );
}

export function graphicsHandlers(
  { gpuChoice, processing, editor, log }: Services,
  window: BrowserWindow,
): Handlers<typeof GRAPHICS_REQUESTS> {
  return {
    'graphics.wantedAdapter': () => processing.adapter,
    'graphics.memory': () => ({ systemMemory: totalmem(), budget: chosenBudget(processing.env) }),

    async 'graphics.findProbe'(_input, { signal }) {
      for (let looks = 0; looks < PROBE_LOOKS;) {
        // A window that is out of sight proves nothing.
        if (window.isVisible() && !window.isMinimized()) {
          if (await showsProbe(window).catch(() => false)) {
            log.write('gpu', `The ${gpuChoice.mode} mode works.`);
            return true;
          }
          looks++;
        }
        await delay(MILLISECONDS_BETWEEN_LOOKS, undefined, { signal });
      }
      return false;
    },

    'graphics.copiesFrames': () => gpuChoice.copiesFrames,

    async 'graphics.fallBack'({ reason, workIsKept }) {
      if (workIsKept || !editor.hasUnsavedWork)
        await gpuChoice.fallBack(reason, editor.offeredPaths);
    },
  };
}
