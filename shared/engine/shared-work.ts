import { fuse } from './fusion';
import { withStorage, type Picture } from './picture';

/** Up to this, doing a picture's work again costs no more than storing it and reading it back. */
const MAX_REPEATED_COST = 4;

/**
 * For a picture that several shaders read. Each would otherwise repeat all that is fused with it,
 * and a stack of such readers would cost the square of its length.
 */
export function computedOnce(picture: Picture): Picture {
  const repeats = picture.kind === 'pass' && picture.storage === 'fused';
  return repeats && fuse(picture, true).cost > MAX_REPEATED_COST
    ? withStorage(picture, 'cached')
    : picture;
}

function readsMoreThanOnce(output: Picture, source: Picture): boolean {
  if (source.kind !== 'pass') return false;
  const seen = new Set<Picture>();
  const countReads = (reader: Picture): number => {
    if (reader.kind !== 'pass' || seen.has(reader)) return 0;
    seen.add(reader);
    // A reader may have made the same pass again over other inputs, which changes its key.
    return Object.values(reader.inputs).reduce(
      (sum, { picture }) =>
        sum + ('recipe' in picture && picture.recipe === source.recipe ? 1 : countReads(picture)),
      0,
    );
  };
  return output !== source && countReads(output) > 1;
}

/** What `passes` makes of `source`, which is computed once however many of them read it. */
export function sharingSource(source: Picture, passes: (source: Picture) => Picture): Picture {
  const output = passes(source);
  const stored = readsMoreThanOnce(output, source) ? computedOnce(source) : source;
  return stored === source ? output : passes(stored);
}
