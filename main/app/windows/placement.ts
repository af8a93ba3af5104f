import { screen, type BrowserWindow, type Rectangle } from 'electron';
import { clamp } from '@shared/base/geometry/rect';
import type { Settings } from '../../storage/settings';

const QUIET_MILLISECONDS = 500;

/** Where the window last was, moved onto a screen that is still there. */
export function lastBounds({ values }: Settings): Partial<Rectangle> {
  const { x, y, ...last } = values.window;
  const placed = x !== undefined && y !== undefined;
  const { workArea } = placed
    ? screen.getDisplayMatching({ x, y, width: last.width, height: last.height })
    : screen.getPrimaryDisplay();
  const width = Math.min(last.width, workArea.width);
  const height = Math.min(last.height, workArea.height);
  if (!placed) return { width, height };
  return {
    x: clamp(x, workArea.x, workArea.x + workArea.width - width),
    y: clamp(y, workArea.y, workArea.y + workArea.height - height),
    width,
    height,
  };
}

/** Stores the bounds as they change, so that a crash does not lose them. */
export function keepPlacement(window: BrowserWindow, settings: Settings): void {
  if (settings.values.window.maximized) window.once('ready-to-show', () => window.maximize());
  let timer: NodeJS.Timeout | undefined;
  const store = (): void => {
    clearTimeout(timer);
    if (window.isDestroyed()) return;
    settings.change({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
  };
  const storeSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(store, QUIET_MILLISECONDS);
  };
  window.on('resize', storeSoon).on('move', storeSoon).on('close', store);
}
