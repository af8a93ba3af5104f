import { extensionOf } from '../../base/strings/extension';
import { hasPages, type FormatName, type OutputFormat } from '../formats/formats';
import { FORMATS } from '../formats/table';
import type { OutputOptions } from './options';

const MIN_DIGITS = 4;

/** Whether the pages of such a source get a file each, unless the options say otherwise. */
export function splitsPages(
  format: OutputFormat,
  options: OutputOptions,
  source: FormatName | undefined,
): boolean {
  if (!source || !hasPages(source) || format.frames === 'pages') return false;
  // A stack of slices makes a good animation, but a letter does only on request.
  const animates = !FORMATS[source].document || format.usuallyAnimated || options.fps !== undefined;
  return format.frames === 'one' || !animates;
}

/** Whether each frame gets a file of its own. */
export function isNumbered(
  format: OutputFormat,
  options: OutputOptions,
  frames: number,
  source?: FormatName,
): boolean {
  const madeFrames = format.frames === 'one' && options.frames !== undefined;
  return frames > 1 && (options.numbered ?? (madeFrames || splitsPages(format, options, source)));
}

/** Whether `name` is one of the numbered files of `whole`. */
export function isFrameOf(whole: string, name: string): boolean {
  return name !== whole && name.replace(/-\d{4,}(?=\.[^.]*$)/, '') === whole;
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
