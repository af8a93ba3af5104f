import { UsageError } from '../../base/errors';
import { OUTPUT_EXTENSIONS, type OutputOptions } from '../output/options';
import { MAX_SIDE } from '../../pixels/pixels';

export interface OptionHelp {
  /** What stands for the value in help. A switch has none. */
  readonly value?: string;
  readonly description: string;
  /** The end of "It must be…". */
  readonly legal: string;
  /** For a switch that follows the source unless it is given: the help of its `--no-` form. */
  readonly opposite?: string;
}

const SWITCH = 'true or false';

/** The words for each output option, in the command line's help, the schema and error messages. */
export const OUTPUT_OPTION_HELP = {
  format: {
    value: 'EXT',
    description: "The format to write. By default, the source's.",
    legal: `one of ${OUTPUT_EXTENSIONS.join(', ')}`,
  },
  quality: {
    value: 'N',
    description:
      "JPEG, WebP and AVIF quality, from 1 to 100. By default, the source's if the format stays, or 85.",
    legal: 'a whole number from 1 to 100',
  },
  lossless: {
    description: 'Writes WebP and AVIF without loss.',
    opposite: 'Writes them with loss, even if the source has none.',
    legal: SWITCH,
  },
  maxBytes: {
    value: 'SIZE',
    description: 'The largest file size, such as 200kB, met by lowering the quality.',
    legal: 'a size such as 200000, 200kB or 1.5MB',
  },
  depth: {
    value: '8|16',
    description: "Bits per channel; TIFF also takes 32. By default, the source's.",
    legal: '8, 16 or 32',
  },
  matte: {
    value: 'COLOR',
    description: 'What shows through transparency in a format without it. By default, white.',
    legal: 'a CSS colour',
  },
  toSrgb: { description: 'Converts the colours to sRGB.', legal: SWITCH },
  metadata: {
    value: 'keep|no-gps|strip',
    description: 'How much metadata to keep. By default, no-gps for a copy and keep in place.',
    legal: 'keep, no-gps or strip',
  },
  palette: {
    description: 'Writes PNG with at most 256 colours.',
    opposite: 'Writes no palette, even if the source has one.',
    legal: SWITCH,
  },
  progressive: {
    description: 'Writes progressive JPEG or interlaced PNG.',
    opposite: 'Writes neither, even if the source is.',
    legal: SWITCH,
  },
  chroma: {
    value: '4:2:0|4:4:4',
    description: 'The chroma subsampling of JPEG and AVIF.',
    legal: '4:2:0 or 4:4:4',
  },
  frames: {
    value: 'N',
    description: 'Makes an animation of N frames, in which a parameter may be from..to.',
    legal: 'a whole number from 1 to 100000',
  },
  fps: {
    value: 'N',
    description: "Frames a second. By default, the source's timing, or 25.",
    legal: 'a number from 0.02 to 1000',
  },
  loop: {
    value: 'N',
    description: 'How many times an animation plays; 0 is for ever.',
    legal: 'a whole number from 0 to 65535',
  },
  numbered: { description: 'Writes a file for each frame, as name-0001.png.', legal: SWITCH },
  allowLoss: {
    description: 'Replaces an original even if the new file cannot keep all that it has.',
    legal: SWITCH,
  },
} satisfies Record<keyof OutputOptions, OptionHelp>;

export const OUTPUT_OPTION_NAMES = Object.keys(OUTPUT_OPTION_HELP) as (keyof OutputOptions)[];

/** `toSrgb` is `--to-srgb`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Checks a whole number from JSON or typed text. `label` is what the user called it. */
export function readCount(label: string, given: unknown, most = MAX_SIDE): number {
  const count = typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given;
  if (typeof count === 'number' && Number.isInteger(count) && count >= 1 && count <= most) {
    return count;
  }
  throw new UsageError(
    `${label} must be a whole number from 1 to ${most}, not ${JSON.stringify(given)}.`,
  );
}
