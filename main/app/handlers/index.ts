import type { BrowserWindow } from 'electron';
import type { AppRequests } from '@shared/protocol/app';
import type { Handlers } from '@shared/protocol/responder';
import { batchHandlers } from '../batch/handlers';
import type { Services } from '../services';
import { clipboardHandlers } from './clipboard';
import { diagnosticHandlers } from './diagnostics';
import { fileHandlers, imageHandlers } from './files';
import { folderHandlers } from './folder';
import { graphicsHandlers } from './graphics';
import { kernelHandlers } from './kernels';
import { layerHandlers } from './layers';
import { presetHandlers } from './presets';
import { projectHandlers } from './projects';
import { paintHandlers } from './paint';
import { preferenceHandlers } from './preferences';
import { recoveryHandlers } from './recovery';
import { savingHandlers } from './saving';
import { volumeHandlers } from './volumes';
import { commandHandlers, windowHandlers } from './window';

/** Answers the page in `window`. One line for each area of `shared/protocol/app.ts`. */
export function appHandlers(services: Services, window: BrowserWindow): Handlers<AppRequests> {
  return {
    ...batchHandlers(services, window),
    ...clipboardHandlers(services),
    ...commandHandlers(services, window),
    ...diagnosticHandlers(services),
    ...fileHandlers(services, window),
    ...folderHandlers(services, window),
    ...graphicsHandlers(services, window),
    ...imageHandlers(services),
    ...kernelHandlers(services, window),
    ...layerHandlers(services),
    ...paintHandlers(services),
    ...preferenceHandlers(services, window),
    ...presetHandlers(services, window),
    ...projectHandlers(services, window),
    ...recoveryHandlers(services),
    ...savingHandlers(services, window),
    ...volumeHandlers(services, window),
    ...windowHandlers(services, window),
  };
}
