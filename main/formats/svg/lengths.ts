export const PIXELS_PER_INCH = 96;
/** As in browsers. */
export const DEFAULT_FONT_SIZE = 16;

const PIXELS_PER_UNIT: ReadonlyMap<string, number> = new Map([
  ['', 1],
  ['px', 1],
  ['in', PIXELS_PER_INCH],
  ['cm', PIXELS_PER_INCH / 2.54],
  ['mm', PIXELS_PER_INCH / 25.4],
  ['q', PIXELS_PER_INCH / 101.6],
  ['pt', PIXELS_PER_INCH / 72],
  ['pc', PIXELS_PER_INCH / 6],
  ['rem', DEFAULT_FONT_SIZE],
]);

/** A CSS length in pixels. A percentage needs the length that it is a share of. */
export function pixelsOf(
  length: string | null | undefined,
  { fontSize = DEFAULT_FONT_SIZE, whole = NaN } = {},
): number | undefined {
  const [, number, unit = ''] =
    /^([+-]?[\d.]+(?:e[+-]?\d+)?)([a-z%]*)$/.exec(length?.trim().toLowerCase() ?? '') ?? [];
  const relative = unit === 'em' ? fontSize : unit === 'ex' ? fontSize / 2 : NaN;
  const pixels =
    Number(number) * (unit === '%' ? whole / 100 : (PIXELS_PER_UNIT.get(unit) ?? relative));
  return Number.isFinite(pixels) ? pixels : undefined;
}
