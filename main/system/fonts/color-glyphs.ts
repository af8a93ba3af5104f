import * as hb from 'harfbuzzjs';
import { UNITS, type Typeface } from './typeface';

const EVERYWHERE = `<rect x="${-8 * UNITS}" y="${-8 * UNITS}" width="${16 * UNITS}" height="${16 * UNITS}"`;
const SPREADS = ['pad', 'repeat', 'reflect'];
/** From COLR's composite mode 13 on. */
const BLENDS =
  'screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion multiply hue saturation color luminosity'.split(
    ' ',
  );

/** A glyph's drawing so far. Its ids begin with `id`. */
interface Painting {
  readonly id: string;
  count: number;
  /** The markup of each group that is open. */
  readonly groups: string[];
}

let painting: Painting = { id: '', count: 0, groups: [] };

function add(markup: string): void {
  painting.groups.push((painting.groups.pop() ?? '') + markup);
}

function define(tag: string, attributes: string, inside: string): string {
  const id = `${painting.id}-${painting.count++}`;
  add(`<${tag} id="${id}" ${attributes}>${inside}</${tag}>`);
  return `url(#${id})`;
}

function css({ red, green, blue, alpha }: hb.Color): string {
  return `rgba(${red},${green},${blue},${alpha / 255})`;
}

function clipTo(shape: string): void {
  add(`<g clip-path="${define('clipPath', '', shape)}">`);
}

/** SVG's stops go from 0 to 1, so `between` is told where the first and the last are. */
function gradient(
  tag: string,
  { extend, colorStops }: hb.ColorLine,
  between: (first: number, last: number) => string,
): void {
  const stops = colorStops.toSorted((a, b) => a.offset - b.offset);
  const first = stops[0]?.offset ?? 0;
  const span = (stops.at(-1)?.offset ?? 1) - first || 1;
  const inside = stops.map(
    ({ offset, color }) => `<stop offset="${(offset - first) / span}" stop-color="${css(color)}"/>`,
  );
  const attributes = `gradientUnits="userSpaceOnUse" spreadMethod="${SPREADS[extend]}" ${between(first, first + span)}`;
  add(`${EVERYWHERE} fill="${define(tag, attributes, inside.join(''))}"/>`);
}

function composite(mode: number): void {
  const [source = '', backdrop = ''] = [painting.groups.pop(), painting.groups.pop()];
  const { SRC_IN, DEST_IN, SRC_ATOP, DEST_OVER, SCREEN } = hb.PaintCompositeMode;
  const within = (shown: string, shape: string): void =>
    add(`<g mask="${define('mask', 'style="mask-type:alpha"', shape)}">${shown}</g>`);
  painting.groups.push('');
  if (mode === SRC_IN) within(source, backdrop);
  else if (mode === DEST_IN) within(backdrop, source);
  else if (mode === DEST_OVER) add(source + backdrop);
  else add(backdrop);
  if (mode === SRC_ATOP) within(source, backdrop);
  else if (mode !== SRC_IN && mode !== DEST_IN && mode !== DEST_OVER)
    add(`<g style="mix-blend-mode:${BLENDS[mode - SCREEN] ?? 'normal'}">${source}</g>`);
}

const funcs = new hb.PaintFuncs();
funcs.setPushTransformFunc((...given) =>
  add(`<g transform="matrix(${given.slice(0, 6).join()})">`),
);
funcs.setPopTransformFunc(() => add('</g>'));
funcs.setPushClipGlyphFunc((glyph, font) => clipTo(`<path d="${font.glyphToPath(glyph)}"/>`));
funcs.setPushClipRectangleFunc((left, bottom, right, top) =>
  clipTo(`<path d="M${left} ${bottom}H${right}V${top}H${left}Z"/>`),
);
funcs.setPopClipFunc(() => add('</g>'));
funcs.setPushGroupFunc(() => void painting.groups.push(''));
funcs.setPopGroupFunc(composite);
funcs.setColorFunc((isForeground, color) => {
  const fill = isForeground ? `fill-opacity="${color.alpha / 255}"` : `fill="${css(color)}"`;
  add(`${EVERYWHERE} ${fill}/>`);
});
funcs.setLinearGradientFunc((line, x0, y0, x1, y1, x2, y2) => {
  // The colours are level along the line from the first point to the third.
  const [across, up] = [y2 - y0, x0 - x2];
  const reach = ((x1 - x0) * across + (y1 - y0) * up) / (across ** 2 + up ** 2 || 1);
  const point = (name: number, at: number): string =>
    `x${name}="${x0 + across * reach * at}" y${name}="${y0 + up * reach * at}"`;
  gradient('linearGradient', line, (first, last) => `${point(1, first)} ${point(2, last)}`);
});
funcs.setRadialGradientFunc((line, x0, y0, r0, x1, y1, r1) => {
  const circle = ([x, y, r]: string[], at: number): string =>
    `${x}="${x0 + (x1 - x0) * at}" ${y}="${y0 + (y1 - y0) * at}" ${r}="${Math.max(0, r0 + (r1 - r0) * at)}"`;
  gradient(
    'radialGradient',
    line,
    (first, last) => `${circle(['fx', 'fy', 'fr'], first)} ${circle(['cx', 'cy', 'r'], last)}`,
  );
});
// SVG has no gradient that goes round, so its middle colour stands for it.
funcs.setSweepGradientFunc(({ colorStops }) => {
  const middle = colorStops[colorStops.length >> 1];
  if (middle) add(`${EVERYWHERE} fill="${css(middle.color)}"/>`);
});

/** SVG for a glyph that has colours of its own, in the font's units with y going up. */
export function paintGlyph(face: Typeface, glyph: number, id: string): string | undefined {
  if (!face.hasColors) return undefined;
  painting = { id, count: 0, groups: [''] };
  if (face.font.paintGlyphOrFail(glyph, funcs)) return painting.groups.join('');
  const [png, ink] = [face.font.getGlyphColorPng(glyph), face.inkOf(glyph)];
  if (!png || !ink) return undefined;
  const data = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  const place = `x="${ink.x}" y="${ink.y}" width="${ink.width}" height="${ink.height}"`;
  return `<image transform="scale(${UNITS},${-UNITS})" ${place} href="${data}"/>`;
}
