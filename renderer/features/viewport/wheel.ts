import type { Point } from '@shared/base/geometry/rect';
import type { View } from '../../editor/view.svelte';

const WHEEL_DISTANCE_TO_DOUBLE = 360;
const PINCH_DISTANCE_TO_DOUBLE = 70;
/** A wheel moves in notches of at least this many pixels. Fingers begin more gently. */
const NOTCH = 40;
const PAUSE_MILLISECONDS = 200;

/** A wheel or a pinch zooms about the pointer. Two fingers on a trackpad, or Shift and a wheel, pan. */
export class WheelNavigation {
  #lastTime = -Infinity;
  #fingers = false;

  turn(view: View, event: WheelEvent, screen: Point): void {
    const { deltaX, deltaY, timeStamp } = event;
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
