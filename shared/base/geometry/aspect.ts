import type { Size } from './rect';

const MOST_EXTREME = 1000;

/** Width over height, from `3:2`, `3x2`, `3/2` or `1.5`. */
export function parseAspect(text: string): number | undefined {
  const match = /^(\d+(?:\.\d+)?)(?: ?[:x×/] ?(\d+(?:\.\d+)?))?$/.exec(text.trim());
  const aspect = Number(match?.[1]) / Number(match?.[2] ?? 1);
  return aspect >= 1 / MOST_EXTREME && aspect <= MOST_EXTREME ? aspect : undefined;
}

/** The largest size of that shape within `size`, or the smallest around it. */
export function withAspect(size: Size, text: string | undefined, place: 'within' | 'around'): Size {
  const aspect = text === undefined ? undefined : parseAspect(text);
  if (aspect === undefined) return size;
  const choose = place === 'within' ? Math.min : Math.max;
  const side = (own: number, wanted: number): number =>
    Math.max(1, choose(own, Math.round(wanted)));
  const tooWide = size.width > size.height * aspect;
  return tooWide === (place === 'within')
    ? { width: side(size.width, size.height * aspect), height: size.height }
    : { width: size.width, height: side(size.height, size.width / aspect) };
}

/** Whether the size is of that shape, as nearly as whole pixels allow. */
export function hasAspect({ width, height }: Size, text: string): boolean {
  const aspect = parseAspect(text);
  return aspect !== undefined && Math.abs(width - height * aspect) <= (1 + aspect) / 2;
}
