import { extensionOf } from '../../base/strings/extension';
import type { OutputFormat } from '../formats/formats';
import type { OutputOptions } from './options';

const MIN_DIGITS = 4;

/** Whether each frame gets a file of its own. */
export function isNumbered(format: OutputFormat, options: OutputOptions, frames: number): boolean {
  return (
    frames > 1 &&
    (options.numbered ?? (format.options.includes('numbered') && options.frames !== undefined))
  );
}

/** `walk.png` gives `walk-0001.png`, `walk-0002.png` and so on. */
export function numberedPaths(path: string, frames: number): string[] {
  const extension = extensionOf(path);
  const stem = path.slice(0, path.length - extension.length);
  const digits = Math.max(MIN_DIGITS, String(frames).length);
  return Array.from(
    { length: frames },
    (_, frame) => `${stem}-${String(frame + 1).padStart(digits, '0')}${extension}`,
  );
}
