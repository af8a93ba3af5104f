import { WheelNavigation } from '@renderer/features/viewport/wheel';
import { expect, test } from 'vitest';

function effectOf(event) {
  let effect;
  const view = {
    camera: { zoom: 1 },
    pan: ({ y }) => (effect = { pan: y }),
    zoomTo: (zoom) => (effect = { zoom: Number(zoom.toFixed(2)) }),
  };
  new WheelNavigation().turn(view, { deltaX: 0, timeStamp: 0, ...event }, { x: 0, y: 0 });
  return effect;
}

test.each([
  ['a notch on Linux', { deltaY: -120, wheelDeltaY: 120 }, { zoom: 1.26 }],
  ['a notch on Windows', { deltaY: -100, wheelDeltaY: 120 }, { zoom: 1.21 }],
  ['a notch on Windows, set to one line', { deltaY: -33.3, wheelDeltaY: 120 }, { zoom: 1.26 }],
  ['a notch on macOS', { deltaY: 4.0002, wheelDeltaY: -120 }, { zoom: 0.79 }],
  ['two fingers on macOS', { deltaY: 4, wheelDeltaY: -12 }, { pan: -4 }],
  ['a pinch', { deltaY: -7, wheelDeltaY: 120, ctrlKey: true }, { zoom: 1.07 }],
])('%s', (_name, event, effect) => {
  expect(effectOf(event)).toEqual(effect);
});
