import { FileError } from '@shared/base/errors';

interface Attempt<Data> {
  readonly data: Data;
  readonly quality: number;
}

interface Range {
  readonly lowest: number;
  readonly highest: number;
  readonly maxBytes: number;
}

/** The best quality from `lowest` to `highest` whose file is small enough, if there is one. */
export async function bestThatFits<Data extends { readonly length: number }>(
  encode: (quality: number) => Promise<Data>,
  { lowest, highest, maxBytes }: Range,
): Promise<{ best: Attempt<Data> | undefined; smallest: number }> {
  let best: Attempt<Data> | undefined;
  let smallest = Infinity;
  let [low, high] = [lowest, highest];
  // The highest is tried first, since it often fits.
  for (let quality = high; low <= high; quality = Math.floor((low + high) / 2)) {
    const data = await encode(quality);
    smallest = Math.min(smallest, data.length);
    if (data.length <= maxBytes) [best, low] = [{ data, quality }, quality + 1];
    else high = quality - 1;
  }
  return { best, smallest };
}

/** The same, and it fails if there is none. */
export async function fitSize<Data extends { readonly length: number }>(
  encode: (quality: number) => Promise<Data>,
  range: Range,
  subject: string,
): Promise<Attempt<Data>> {
  const { lowest, highest, maxBytes } = range;
  const { best, smallest } = await bestThatFits(encode, range);
  if (best) return best;
  const nextStep =
    lowest < highest
      ? 'Make the picture smaller.'
      : 'Make the picture smaller, or use a lossy format.';
  throw new FileError(
    'size-not-reached',
    subject,
    (name) =>
      `Cannot write ${name} in ${maxBytes} bytes: the smallest it can be is ${smallest} bytes.`,
    { nextStep },
  );
}
