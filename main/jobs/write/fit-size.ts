import { FileError } from '@shared/base/errors';

interface Attempt<Data> {
  readonly data: Data;
  readonly quality: number;
}

/** The best quality from `lowest` to `highest` whose file is small enough. */
export async function fitSize<Data extends { readonly length: number }>(
  encode: (quality: number) => Promise<Data>,
  { lowest, highest, maxBytes }: { lowest: number; highest: number; maxBytes: number },
  subject: string,
): Promise<Attempt<Data>> {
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
