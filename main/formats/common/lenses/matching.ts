// A wrong profile is worse than none, so a name that could mean two lenses means neither.

import type { KnownCamera, KnownLens, LensDatabase } from './database';

const FILLERS = ['mm', 'f', 'lens'];
/** A later version, or something in front of the lens. */
const ANOTHER_DESIGN = /^(ii|iii|iv|\+|with|converter|extender)$/;
const FOCAL_RANGE = /(\d+(?:\.\d+)?)(?:\s*-\s*(\d+(?:\.\d+)?))?\s*(?:mm|\/)/i;

function wordsOf(name: string): string[] {
  return (name.toLowerCase().match(/\d+(\.\d+)?|\p{L}+|\+/gu) ?? [])
    .map((word) => (/^\d/.test(word) ? String(Number(word)) : word))
    .filter((word) => !FILLERS.includes(word));
}

function focalRangeOf(name: string): string {
  const [, shortest, longest = shortest] = FOCAL_RANGE.exec(name) ?? [];
  return `${Number(shortest)}-${Number(longest)}`;
}

export function findCamera(
  { cameras }: LensDatabase,
  make: string,
  model: string,
): KnownCamera | undefined {
  const brandOf = (maker: string): string => maker.toLowerCase().split(/\W/, 1).join('');
  const brand = brandOf(make);
  const bare = (name: string): string => name.toLowerCase().replace(brand, '').replace(/\s/g, '');
  const wanted = bare(model);
  return cameras.find(
    ({ maker, names }) => brandOf(maker) === brand && names.some((name) => bare(name) === wanted),
  );
}

/** How many words it has that the photo's name for it lacks. Infinite if it is another lens. */
function distanceTo(lens: KnownLens, name: string): number {
  const own = wordsOf(lens.maker);
  const given = wordsOf(name).filter((word) => !own.includes(word));
  const distances = lens.names.map((known) => {
    const words = wordsOf(known).filter((word) => !own.includes(word));
    const extra = words.filter((word) => !given.includes(word));
    const same =
      focalRangeOf(known) === focalRangeOf(name) &&
      given.every((word) => words.includes(word)) &&
      !extra.some((word) => ANOTHER_DESIGN.test(word));
    return same ? extra.length : Infinity;
  });
  return Math.min(...distances);
}

/** The entries of one lens, which may have been measured on several sizes of sensor. */
export function findLens(
  { lenses, fits }: LensDatabase,
  { mount }: KnownCamera,
  name: string | undefined,
): KnownLens[] {
  const mounts = [mount, ...(fits[mount] ?? [])];
  // The mount of a lens that is built in has a name in lower case.
  if (/^[a-z]/.test(mount)) {
    const own = lenses.filter((lens) => lens.mounts.includes(mount));
    return own.filter(({ names }) => !/, (with|at) | \+ |converter|macro/i.test(names.join()));
  }
  if (!name || !FOCAL_RANGE.test(name)) return [];
  const scored = lenses
    .filter((lens) => lens.mounts.some((one) => mounts.includes(one)))
    .map((lens) => ({ lens, distance: distanceTo(lens, name) }))
    .filter(({ distance }) => distance < Infinity);
  const exact = scored.filter(({ distance }) => distance === 0);
  const found = (exact.length > 0 ? exact : scored).map(({ lens }) => lens);
  const designs = new Set(found.map(({ maker, names }) => wordsOf(`${maker} ${names[0]}`).join()));
  return designs.size === 1 ? found : [];
}
