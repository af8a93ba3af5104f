import { drawPixels, pixelAt } from './pictures';

/** From 0 to 1: how much of a pixel a five-lobed shape covers that fills most of `box`. */
export function blobIn(box) {
  return (x, y) => {
    const across = (2 * (x + 0.5 - box.x)) / box.width - 1;
    const down = (2 * (y + 0.5 - box.y)) / box.height - 1;
    const rim = 0.76 + 0.14 * Math.sin(5 * Math.atan2(down, across) + 1);
    const inside = ((rim - Math.hypot(across, down)) * Math.min(box.width, box.height)) / 2;
    return Math.min(1, Math.max(0, inside + 0.5));
  };
}

/** `front(x, y)` over a picture, as far as `cover(x, y)` says. */
export function pasted(back, front, cover) {
  return drawPixels(back.width, back.height, 'u8', (x, y) => {
    const [over, share] = [front(x, y), cover(x, y)];
    return pixelAt(back, x, y).map((value, channel) =>
      Math.round(value + (over[channel] - value) * share),
    );
  });
}

/** What a mask and the truth both cover, as a share of what either does. */
export function overlapOf(mask, cover) {
  let [both, either] = [0, 0];
  for (let y = 0; y < mask.height; y++) {
    for (let x = 0; x < mask.width; x++) {
      const values = [mask.data[4 * (y * mask.width + x)] / 255, cover(x, y)];
      both += Math.min(...values);
      either += Math.max(...values);
    }
  }
  return both / either;
}
