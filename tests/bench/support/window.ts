import { setTimeout as delay } from 'node:timers/promises';

/** As often as an ordinary mouse reports. */
const MOUSE_MILLISECONDS = 8;

/** Runs in the page: notes pictures drawn, releases of the mouse, long tasks and GPU memory. */
function instrument() {
  const seen = (globalThis.seen = { draws: [], longestTask: 0, bytes: 0, peakBytes: 0 });
  const after = (prototype, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...given) {
      const result = original.apply(this, given);
      note(result, this);
      return result;
    };
  };
  const sizes = new WeakMap();
  const count = (resource, bytes) => {
    seen.bytes += bytes - (sizes.get(resource) ?? 0);
    seen.peakBytes = Math.max(seen.peakBytes, seen.bytes);
    sizes.set(resource, bytes);
  };
  let drawnFrame;
  const shown = (_, { canvas }) => {
    if (!canvas.closest('[data-camera]')) return;
    if (drawnFrame !== document.timeline.currentTime) seen.draws.push(Date.now());
    drawnFrame = document.timeline.currentTime;
  };
  after(GPUCanvasContext.prototype, 'getCurrentTexture', shown);
  after(CanvasRenderingContext2D.prototype, 'putImageData', shown);
  after(GPUDevice.prototype, 'createBuffer', (made) => count(made, made.size));
  after(GPUDevice.prototype, 'createTexture', (made) => count(made, made.width * made.height * 4));
  for (const { prototype } of [GPUBuffer, GPUTexture])
    after(prototype, 'destroy', (_, gone) => count(gone, 0));
  const released = ({ timeStamp }) => (seen.released = Date.now() - performance.now() + timeStamp);
  addEventListener('pointerup', released, true);
  new PerformanceObserver((list) => {
    seen.longestTask = Math.max(
      seen.longestTask,
      ...list.getEntries().map(({ duration }) => duration),
    );
  }).observe({ type: 'longtask' });
}

/** Times what a user does in an app from `launchApp`. */
export async function stopwatchOn(app) {
  const { page } = app;
  await page.evaluate(instrument);

  /** What the page has seen since the last call. */
  const takeSeen = () =>
    page.evaluate(() => {
      const taken = { ...globalThis.seen };
      Object.assign(globalThis.seen, { draws: [], longestTask: 0 });
      return taken;
    });

  return {
    takeSeen,

    /** Milliseconds from choosing the file to its first picture, and to its exact one. */
    async open(path) {
      await app.dialogs.open(path);
      await takeSeen();
      const chosen = Date.now();
      await app.menu('file.open');
      await app.atRest();
      const { draws, longestTask } = await takeSeen();
      return { shown: draws[0] - chosen, exact: draws.at(-1) - chosen, longestTask };
    },

    /** Holds the mouse down along `path(seconds)`. The first second is left out of the frame rate. */
    async drag(path, seconds) {
      const moveTo = ({ x, y }) => page.mouse.move(x, y);
      await moveTo(path(0));
      await page.mouse.down();
      await takeSeen();
      const start = Date.now();
      // A move is answered only with the next frame, and a real mouse does not wait for that.
      const moves = [];
      while (Date.now() - start < 1000 * seconds) {
        moves.push(moveTo(path((Date.now() - start) / 1000)));
        await delay(MOUSE_MILLISECONDS);
      }
      const end = Date.now();
      await Promise.all([...moves, page.mouse.up()]);
      await app.atRest();
      const { draws, released, longestTask } = await takeSeen();
      const frames = draws.filter((time) => time > start + 1000 && time <= end).length;
      const rate = (1000 * frames) / (end - start - 1000);
      return { rate, exact: draws.at(-1) - released, longestTask };
    },
  };
}
