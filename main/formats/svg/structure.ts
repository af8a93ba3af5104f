import type { Element } from '@xmldom/xmldom';
import type { Size } from '@shared/base/geometry/rect';
import { ownValue, styleOf } from './declarations';
import { allElements, childrenOf, linkOf, remove, SVG } from './dom';
import { drawHtml } from './html';
import { settleText } from './letters';
import type { Omissions } from './omissions';
import { applyTransformOrigin } from './transform-origin';

const KNOWN_EXTENSIONS = ['http://www.w3.org/1999/xhtml', 'http://www.w3.org/1998/Math/MathML'];
const ANIMATIONS = ['animate', 'animateColor', 'animateMotion', 'animateTransform', 'set'];
const NOT_SHOWN = ['title', 'desc', 'metadata'];
const UNDRAWN_ELEMENTS: ReadonlyMap<string, string> = new Map([
  ['flowRoot', 'flowed text (flowRoot)'],
  ['meshgradient', 'mesh gradients'],
  ['meshGradient', 'mesh gradients'],
  ['hatch', 'hatching'],
]);
const UNDRAWN_FUNCTIONS = /\b(calc|min|max|clamp|color-mix|inset|circle|ellipse|polygon|path)\(/i;
const OUTSIDE_URL = /url\(\s*["']?(?![\s"']|#|data:)([^"')]+)/i;
const STYLED_ATTRIBUTES = ['style', 'fill', 'stroke', 'filter', 'mask', 'clip-path'];

/** Browsers ignore `requiredFeatures`, and know the extensions for HTML and MathML. */
function settleConditions(element: Element): void {
  const extensions = element.getAttribute('requiredExtensions')?.trim().split(/\s+/) ?? [];
  if (!extensions.every((name) => KNOWN_EXTENSIONS.includes(name))) return remove(element);
  element.removeAttribute('requiredExtensions');
  element.removeAttribute('requiredFeatures');
}

function settleSwitch(element: Element): void {
  const [first, ...fallbacks] = childrenOf(element).filter(
    ({ localName, namespaceURI }) => namespaceURI === SVG && !NOT_SHOWN.includes(localName ?? ''),
  );
  if (!first || first.hasAttribute('systemLanguage')) return;
  // draw.io gives a picture of each label, which is truer than any layout made here.
  const [next] = fallbacks;
  const pictured = next?.localName === 'image' && linkOf(next).startsWith('data:');
  (first.localName === 'foreignObject' && pictured ? [first] : fallbacks).forEach(remove);
}

function noteOmissions(element: Element, omissions: Omissions): void {
  const name = element.localName ?? '';
  const style = element.getAttribute('style') ?? '';
  const animated =
    style.includes('animation') &&
    styleOf(element).some(
      ({ property, value }) => /^animation(-name)?$/.test(property) && value !== 'none',
    );
  if (animated || ANIMATIONS.includes(name)) omissions.add('animation');
  if (name === 'script' || element.hasAttribute('onload')) omissions.add('scripts');
  if (element.namespaceURI !== SVG) return;
  if (name === 'font-face') omissions.add('fonts', element.getAttribute('font-family') ?? '');
  const undrawn = UNDRAWN_ELEMENTS.get(name);
  if (undrawn && (name !== 'flowRoot' || element.textContent?.trim()))
    omissions.add('features', undrawn);

  if (element.hasAttribute('pathLength'))
    omissions.add('features', 'dashes measured by pathLength');

  const link = name === 'a' ? '' : linkOf(element);
  if (link && !/^(#|data:)/i.test(link)) omissions.add('links', link);
  for (const attribute of STYLED_ATTRIBUTES) {
    const value = element.getAttribute(attribute) ?? '';
    const [outside, call] = [OUTSIDE_URL.exec(value)?.[1], UNDRAWN_FUNCTIONS.exec(value)?.[1]];
    if (outside) omissions.add('links', outside);
    if (call) omissions.add('features', `${call}() in a style`);
  }
}

/** Makes the choices that a browser would, redraws HTML as SVG, and notes what is left. */
export function settleStructure(root: Element, viewport: Size, omissions: Omissions): void {
  const named = (name: string): Element[] =>
    allElements(root).filter(({ localName }) => localName === name);
  for (const element of allElements(root).slice(1)) {
    // Another file is never read, and librsvg would fail for the lack of it.
    if (element.localName === 'include') {
      omissions.add('links', linkOf(element));
      remove(element);
    } else settleConditions(element);
  }
  named('switch').forEach(settleSwitch);
  for (const element of allElements(root)) {
    noteOmissions(element, omissions);
    applyTransformOrigin(element, viewport, omissions);
    if (element.localName === 'text' && element.namespaceURI === SVG)
      settleText(element, omissions);
  }
  for (const element of named('foreignObject')) {
    if (ownValue(element, 'display') === 'none') continue;
    element.parentNode?.replaceChild(drawHtml(element, viewport, omissions), element);
  }
  for (const node of root.ownerDocument?.childNodes ?? []) {
    if (node.nodeName !== 'xml-stylesheet') continue;
    const link = /href=["']([^"']*)/.exec(node.nodeValue ?? '')?.[1];
    if (!link?.startsWith('#')) omissions.add('links', link);
  }
}
