import type { Element } from '@xmldom/xmldom';
import type { Point, Rect, Size } from '@shared/base/geometry/rect';
import { ownValue, setStyle, styleOf } from './declarations';
import { pixelsOf } from './lengths';
import type { Omissions } from './omissions';

const KEYWORDS: Readonly<Record<string, string>> = {
  left: '0%',
  top: '0%',
  center: '50%',
  right: '100%',
  bottom: '100%',
};

/** Only for the shapes whose attributes tell. */
function boundsOf(element: Element): Rect | undefined {
  const length = (name: string): number => pixelsOf(ownValue(element, name) ?? '0') ?? NaN;
  const { localName } = element;
  if (localName === 'rect' || localName === 'image') {
    return { x: length('x'), y: length('y'), width: length('width'), height: length('height') };
  }
  if (localName !== 'circle' && localName !== 'ellipse') return undefined;
  const [across, down] = [length('r') || length('rx'), length('r') || length('ry')];
  return { x: length('cx') - across, y: length('cy') - down, width: 2 * across, height: 2 * down };
}

function pointIn(box: Rect, origin: string): Point {
  const [first = '', second = 'center'] = origin.trim().toLowerCase().split(/\s+/);
  const swapped = /top|bottom/.test(first) || /left|right/.test(second);
  const offset = (word: string, whole: number): number =>
    pixelsOf(KEYWORDS[word] ?? word, { whole }) ?? NaN;
  return {
    x: box.x + offset(swapped ? second : first, box.width),
    y: box.y + offset(swapped ? first : second, box.height),
  };
}

/** librsvg turns and scales everything about the corner of the drawing. */
export function applyTransformOrigin(element: Element, viewport: Size, omissions: Omissions): void {
  const style = element.getAttribute('style') ?? '';
  if (!element.hasAttribute('transform-origin') && !/transform-(origin|box)/.test(style)) return;
  const transform = ownValue(element, 'transform');
  if (!transform || transform === 'none') return;
  const own = /^(fill|content|stroke|border)-box$/.test(ownValue(element, 'transform-box') ?? '');
  const box = own ? boundsOf(element) : { ...viewport, x: 0, y: 0 };
  const { x = NaN, y = NaN } = box
    ? pointIn(box, ownValue(element, 'transform-origin') ?? '0 0')
    : {};
  if (Number.isNaN(x + y)) return omissions.add('features', 'the transform-origin of a shape');

  const declarations = styleOf(element);
  const about = (unit: string): string =>
    `translate(${x}${unit},${y}${unit}) ${transform} translate(${-x}${unit},${-y}${unit})`;
  if (declarations.some(({ property }) => property === 'transform')) {
    setStyle(element, [...declarations, { property: 'transform', value: about('px') }]);
  } else element.setAttribute('transform', about(''));
}
