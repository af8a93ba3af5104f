import { UsageError } from '../../base/errors';
import type { Size } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';

/** Unsigned or signed, the bits, and `be` where the high byte comes first. */
export const RAW_SAMPLES = ['u8', 'u16', 'u16be', 'i16', 'i16be'] as const;
export type RawSample = (typeof RAW_SAMPLES)[number];

export const MAX_SLICES = 10_000;

/** A file of nothing but grey samples: along each row, down each slice, then slice after slice. */
export interface RawLayout extends Size {
  readonly slices: number;
  readonly sample: RawSample;
}

export function bytesPerSample(sample: RawSample): number {
  return sample === 'u8' ? 1 : 2;
}

/** Reads `256x256x113` or `256x256x113:u16be`. */
export function parseRawLayout(text: string): RawLayout {
  const match = /^(\d+) ?[x×] ?(\d+) ?[x×] ?(\d+)(?::(\w+))?$/.exec(text.trim().toLowerCase());
  const [width = 0, height = 0, slices = 0] = match?.slice(1, 4).map(Number) ?? [];
  const sample = RAW_SAMPLES.find((known) => known === (match?.[4] ?? 'u8'));
  const fits = Math.max(width, height) <= MAX_SIDE && slices <= MAX_SLICES;
  if (sample && fits && width * height * slices > 0) return { width, height, slices, sample };
  throw new UsageError(
    `A raw volume is given as WIDTHxHEIGHTxSLICES:TYPE, such as 256x256x113:u16, not "${text}". ` +
      `The types are ${RAW_SAMPLES.join(', ')}, and there can be ${MAX_SLICES} slices at most.`,
  );
}

/** Somewhere to start from. Volumes are often named like `skull_256x256x113_uint16.raw`. */
export function guessRawLayout(fileName: string): RawLayout {
  const sides = /(\d{1,5})x(\d{1,5})x(\d{1,4})/i.exec(fileName)?.slice(1).map(Number);
  const [width = 256, height = 256, slices = 256] = sides?.includes(0) ? [] : (sides ?? []);
  const sample = /uint16/i.test(fileName) ? 'u16' : /int16/i.test(fileName) ? 'i16' : 'u8';
  return { width, height, slices, sample };
}
