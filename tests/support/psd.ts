import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initializeCanvas, readPsd, writePsdBuffer } from 'ag-psd';
import { temporaryFolder } from './paths';
import { TOP_LEVEL } from './pictures';

initializeCanvas(undefined, (width, height) => ({
  width,
  height,
  data: new Uint8ClampedArray(width * height * 4),
}));

export function loadPsd(path) {
  return readPsd(readFileSync(path), { useImageData: true, skipThumbnail: true });
}

export function savePsd(name, psd) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, writePsdBuffer(psd));
  return path;
}

/** In 255ths, over all four channels, with colour weighted by alpha. */
export function meanError(ours, theirs) {
  const top = TOP_LEVEL[ours.format];
  const weighted = ({ data }, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / top);
  let sum = 0;
  for (let at = 0; at < ours.data.length; at++)
    sum += Math.abs(weighted(ours, at) - weighted(theirs, at));
  return ((sum / ours.data.length) * 255) / top;
}
