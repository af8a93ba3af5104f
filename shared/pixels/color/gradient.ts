import { clamp } from '../../base/geometry/rect';
import { hexColor, parseCssColor, type Rgba } from './css-color';

export interface GradientStop {
  /** From 0 to 1. */
  readonly position: number;
  /** In sRGB. Its alpha is the stop's opacity. */
  readonly color: Rgba;
}

/** Two or more stops, from left to right. Between them colours mix as in a CSS gradient. */
export type Gradient = readonly GradientStop[];

export const MAX_GRADIENT_STOPS = 64;

/** A comma or slash that is not inside a colour's own parentheses. */
const SEPARATOR = /[,/](?![^()]*\))/;
const POSITION = /[\s@](\d+(?:\.\d+)?|\.\d+)%$/;

/** Stops with no position are spread evenly between those that have one. */
function spread(given: readonly (number | undefined)[]): number[] {
  const last = given.length - 1;
  const known = given.map(
    (position, index) => position ?? (index === 0 ? 0 : index === last ? 1 : undefined),
  );
  return known.map((position, index) => {
    if (position !== undefined) return position;
    const before = known.findLastIndex((other, at) => at < index && other !== undefined);
    const after = known.findIndex((other, at) => at > index && other !== undefined);
    const [from = 0, to = 1] = [known[before], known[after]];
    return from + ((to - from) * (index - before)) / (after - before);
  });
}

/** Reads `navy/red@30%/white`, or the same as CSS writes it: `navy, red 30%, white`. */
export function parseGradient(text: string): Gradient | undefined {
  const parts = text
    .replace(/^\((.*)\)$/s, '$1')
    .split(SEPARATOR)
    .map((part) => part.trim());
  if (parts.length < 2 || parts.length > MAX_GRADIENT_STOPS) return undefined;
  const percentages = parts.map((part) => POSITION.exec(part)?.[1]);
  const positions = spread(
    percentages.map((percent) => (percent ? Number(percent) / 100 : undefined)),
  );
  const stops = parts.flatMap((part, index) => {
    const color = parseCssColor(part.replace(POSITION, ''));
    const position = positions[index] ?? 0;
    return color && position <= 1 ? [{ position, color }] : [];
  });
  return stops.length === parts.length ? stops.sort((a, b) => a.position - b.position) : undefined;
}

export function formatGradient(gradient: Gradient): string {
  return gradient
    .map(({ position, color }) => `${hexColor(color)}@${Number((position * 100).toFixed(2))}%`)
    .join('/');
}

/** The stop stays between its neighbours. */
export function moveStop(gradient: Gradient, index: number, to: number): Gradient {
  const position = clamp(
    to,
    gradient[index - 1]?.position ?? 0,
    gradient[index + 1]?.position ?? 1,
  );
  return gradient.map((stop, at) => (at === index ? { ...stop, position } : stop));
}

/** The new stop takes the colour that is there already, so the gradient looks the same. */
export function addStop(gradient: Gradient, position: number): Gradient {
  const before = gradient.findLast((stop) => stop.position <= position) ?? gradient[0];
  const after = gradient.find((stop) => stop.position > position) ?? before;
  if (!before || !after || gradient.length >= MAX_GRADIENT_STOPS) return gradient;
  const along =
    before === after ? 0 : (position - before.position) / (after.position - before.position);
  const alpha = before.color[3] + (after.color[3] - before.color[3]) * along;
  const share = alpha > 0 ? (after.color[3] * along) / alpha : along;
  const mixed = (channel: 0 | 1 | 2): number =>
    before.color[channel] + (after.color[channel] - before.color[channel]) * share;
  const stop: GradientStop = { position, color: [mixed(0), mixed(1), mixed(2), alpha] };
  return [...gradient, stop].sort((a, b) => a.position - b.position);
}
