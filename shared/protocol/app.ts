// What a window may ask of Electron's main process, and what it is told. One line for each area.
import { BATCH_EVENTS, BATCH_REQUESTS } from './batch';
import { CLIPBOARD_REQUESTS } from './clipboard';
import { COMMAND_EVENTS, COMMAND_REQUESTS } from './commands';
import { DIAGNOSTIC_REQUESTS } from './diagnostics';
import { FILE_REQUESTS } from './files';
import { FOLDER_REQUESTS } from './folder';
import { GRAPHICS_REQUESTS } from './graphics';
import { IMAGE_REQUESTS } from './images';
import { KERNEL_EVENTS, KERNEL_REQUESTS } from './kernels';
import { LAYER_REQUESTS } from './layers';
import { PAINT_REQUESTS } from './paint';
import { LETTERING_REQUESTS } from './lettering';
import { PREFERENCE_EVENTS, PREFERENCE_REQUESTS } from './preferences';
import { PRESET_REQUESTS } from './presets';
import { PROJECT_REQUESTS } from './projects';
import { RECOVERY_REQUESTS } from './recovery';
import { SAVING_REQUESTS } from './saving';
import { VOLUME_REQUESTS } from './volumes';
import { WINDOW_EVENTS, WINDOW_REQUESTS } from './window';

export const APP_REQUESTS = {
  ...BATCH_REQUESTS,
  ...CLIPBOARD_REQUESTS,
  ...COMMAND_REQUESTS,
  ...DIAGNOSTIC_REQUESTS,
  ...FILE_REQUESTS,
  ...FOLDER_REQUESTS,
  ...GRAPHICS_REQUESTS,
  ...IMAGE_REQUESTS,
  ...KERNEL_REQUESTS,
  ...LAYER_REQUESTS,
  ...PAINT_REQUESTS,
  ...LETTERING_REQUESTS,
  ...PREFERENCE_REQUESTS,
  ...PRESET_REQUESTS,
  ...PROJECT_REQUESTS,
  ...RECOVERY_REQUESTS,
  ...SAVING_REQUESTS,
  ...VOLUME_REQUESTS,
  ...WINDOW_REQUESTS,
} as const;

export const APP_EVENTS = {
  ...BATCH_EVENTS,
  ...COMMAND_EVENTS,
  ...KERNEL_EVENTS,
  ...PREFERENCE_EVENTS,
  ...WINDOW_EVENTS,
} as const;

export type AppRequests = typeof APP_REQUESTS;
export type AppEvents = typeof APP_EVENTS;
