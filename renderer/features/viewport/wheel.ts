import type { Point } from '@shared/base/geometry/rect';
import type { View } from '../../editor/view.svelte';

type ChromiumWheelEvent = WheelEvent & { readonly wheelDeltaY?: number };

const WHEEL_DISTANCE_TO_DOUBLE = 360;
const PINCH_DISTANCE_TO_DOUBLE = 70;
/** A wheel moves in notches of at least this many pixels. Fingers begin more gently. */
const NOTCH = 40;
const PAUSE_MILLISECONDS = 200;
/** What Chromium's `wheelDeltaY` counts for a notch, on every system. */
const WHEEL_DELTA_OF_NOTCH = 120;

/** On macOS a notch is 4 pixels, as gentle as fingers. A pinch, which comes with Ctrl, claims one too. */
function distanceDown({ deltaY, ctrlKey, wheelDeltaY = 0 }: ChromiumWheelEvent): number {
  const isNotch = !ctrlKey && Math.abs(wheelDeltaY) >= WHEEL_DELTA_OF_NOTCH;
  return isNotch && Math.abs(deltaY) < NOTCH ? -wheelDeltaY : deltaY;
}

/** A wheel or a pinch zooms about the pointer. Two fingers on a trackpad, or Shift and a wheel, pan. */
export class WheelNavigation {
  #lastTime = -Infinity;
  #fingers = false;

  turn(view: View, event: WheelEvent, screen: Point): void {
    const { deltaX, timeStamp } = event;
    const deltaY = distanceDown(event);
    // A scroll keeps the meaning that it began with, however fast it gets.
    if (timeStamp - this.#lastTime > PAUSE_MILLISECONDS)
      this.#fingers = deltaX !== 0 || Math.abs(deltaY) < NOTCH;
    this.#lastTime = timeStamp;

    if (event.shiftKey) view.pan({ x: -(deltaX || deltaY), y: 0 });
    else if (this.#fingers && !event.ctrlKey && !event.metaKey)
      view.pan({ x: -deltaX, y: -deltaY });
    else {
      const toDouble = this.#fingers ? PINCH_DISTANCE_TO_DOUBLE : WHEEL_DISTANCE_TO_DOUBLE;
      view.zoomTo(view.camera.zoom * 2 ** (-deltaY / toDouble), screen);
    }
  }
}
