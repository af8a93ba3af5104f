import type { Element, Node } from '@xmldom/xmldom';
import { parseCssColor } from '@shared/pixels/color/css-color';
import type { Size } from '@shared/base/geometry/rect';
import { childrenOf, createElement, isElement, isText } from './dom';
import { htmlStyle, inheritedStyle, type HtmlStyle } from './html-style';
import { pixelsOf } from './lengths';
import type { Omissions } from './omissions';

interface Word {
  /** With the space that follows it. */
  readonly text: string;
  readonly style: HtmlStyle;
}

interface Box {
  readonly group: Element;
  readonly height: number;
}

const LINE_BREAK = '\n';
const UNDRAWN = /^(img|svg|canvas|video|audio|iframe|object|embed|input|select|math)$/;
const NORMAL_LINE_HEIGHT = 1.15;
/** How far the baseline is below the middle of a line, in usual fonts. */
const BASELINE = 0.35;
const ANCHORS = ['start', 'middle', 'end'];

/** 0 for the start, a half for the middle and 1 for the end. */
function shareOf(alignment = ''): number {
  return /center|middle/.test(alignment) ? 0.5 : /right|end/.test(alignment) ? 1 : 0;
}

/** Near enough to a sans-serif font to say where lines break. */
function widthOf({ text, style }: Word): number {
  const ems = (letter: string): number => {
    if (/[ fijlrtI.,:;'!|()-]/.test(letter)) return 0.28;
    if (/[A-Zmw]/.test(letter)) return 0.72;
    return letter < '\u2e80' ? 0.54 : 1;
  };
  return [...text].reduce((sum, letter) => sum + ems(letter), 0) * style.fontSize;
}

function wordsOf(text: string, style: HtmlStyle): Word[] {
  const keepsLines = /^(pre|break-spaces)/.test(style.values['white-space'] ?? '');
  const spaced = keepsLines ? text : text.replace(/[ \t\r\n]+/g, ' ');
  return (spaced.match(/\n|[^ \n]+ *| +/g) ?? []).map((word) => ({ text: word, style }));
}

function breakLines(words: readonly Word[], width: number): Word[][] {
  const lines: Word[][] = [];
  let [line, used]: [Word[], number] = [[], 0];
  for (const word of words) {
    const wraps = !/^(nowrap|pre)$/.test(word.style.values['white-space'] ?? '');
    const afterSpace = line.at(-1)?.text.endsWith(' ');
    if (word.text === ' ' && afterSpace !== false) continue;
    const full = wraps && afterSpace && used + widthOf({ ...word, text: word.text.trim() }) > width;
    if (word.text === LINE_BREAK || full) {
      lines.push(line);
      [line, used] = [[], 0];
    }
    if (word.text === LINE_BREAK) continue;
    line.push(word);
    used += widthOf(word);
  }
  return line.length > 0 ? [...lines, line] : lines;
}

function backgroundOf({ values }: HtmlStyle): string | undefined {
  const color = values['background-color'];
  return color && parseCssColor(color)?.[3] ? color : undefined;
}

/** Returns the line's height. */
function drawLine(
  group: Element,
  line: Word[],
  block: HtmlStyle,
  top: number,
  width: number,
): number {
  const fontSize =
    line.reduce((most, { style }) => Math.max(most, style.fontSize), 0) || block.fontSize;
  const spacing = block.values['line-height'];
  const height =
    Number(spacing) * fontSize ||
    (pixelsOf(spacing, { fontSize, whole: fontSize }) ?? NORMAL_LINE_HEIGHT * fontSize);
  const share = shareOf(block.values['text-align']);
  const text = createElement(group, 'text', {
    x: share * width,
    y: top + height / 2 + BASELINE * fontSize,
    'text-anchor': ANCHORS[share * 2],
    'xml:space': 'preserve',
  });
  const runs: Word[] = [];
  for (const word of line) {
    const joins = runs.at(-1)?.style === word.style;
    runs.push(joins ? { ...word, text: runs.pop()?.text + word.text } : word);
  }
  for (const run of runs) {
    const { values } = run.style;
    const kept = ['font-family', 'font-weight', 'font-style', 'text-decoration', 'visibility'];
    const span = createElement(group, 'tspan', {
      ...Object.fromEntries(kept.map((name) => [name, values[name]])),
      'font-size': run.style.fontSize,
      fill: values.color ?? 'black',
    });
    span.textContent = run === runs.at(-1) ? run.text.trimEnd() : run.text;
    text.appendChild(span);
  }
  const fill = backgroundOf(
    block.values.display?.startsWith('inline') ? block : (line[0]?.style ?? block),
  );
  if (fill && (line[0]?.style !== block || block.values.display?.startsWith('inline'))) {
    const used = runs.reduce((sum, run) => sum + widthOf(run), 0);
    const place = { x: share * (width - used), y: top, width: used, height };
    group.appendChild(createElement(group, 'rect', { ...place, fill }));
  }
  group.appendChild(text);
  return height;
}

function shifted(group: Element, x: number, y: number): Element {
  const outer = createElement(group, 'g', { transform: `translate(${x} ${y})` });
  outer.appendChild(group);
  return outer;
}

/** Blocks one below another, and the text between them in lines. */
function layOutContent(element: Element, style: HtmlStyle, room: Size, omissions: Omissions): Box {
  const group = createElement(element, 'g');
  let height = 0;
  let words: Word[] = element.localName === 'li' ? wordsOf('• ', style) : [];
  const endParagraph = (): void => {
    for (const line of breakLines(words, room.width)) {
      height += drawLine(group, line, style, height, room.width);
    }
    words = [];
  };
  const visit = (node: Node, outer: HtmlStyle): void => {
    if (isText(node)) words = words.concat(wordsOf(node.nodeValue ?? '', outer));
    if (!isElement(node)) return;
    const [name, own] = [node.localName ?? '', htmlStyle(node, outer)];
    const { display = 'inline' } = own.values;
    if (display === 'none') return;
    if (UNDRAWN.test(name)) omissions.add('features', `<${name}> in a foreignObject`);
    else if (name === 'br') words.push({ text: LINE_BREAK, style: own });
    else if (display === 'inline') {
      for (const child of node.childNodes) visit(child, own);
      if (/^t[dh]$/.test(name)) words.push({ text: '  ', style: own });
    } else {
      endParagraph();
      const box = layOutBlock(node, own, room, omissions);
      group.appendChild(shifted(box.group, 0, height));
      height += box.height;
    }
  };
  for (const child of element.childNodes) visit(child, style);
  endParagraph();
  return { group, height };
}

function layOutBlock(element: Element, style: HtmlStyle, room: Size, omissions: Omissions): Box {
  const { values, fontSize } = style;
  const length = (name: string, whole = room.width): number | undefined =>
    pixelsOf(values[name], { fontSize, whole });
  const edges = (kind: string): number[] =>
    ['top', 'right', 'bottom', 'left'].map((side) => length(`${kind}-${side}`) ?? 0);
  const [above = 0, after = 0, below = 0, before = 0] = edges('margin');
  const [top = 0, right = 0, bottom = 0, left = 0] = edges('padding');
  const width = length('width') ?? room.width - before - after - left - right;
  const fixedHeight = length('height', room.height);

  const flex = values.display?.endsWith('flex');
  const justified = { ...values, 'text-align': values['justify-content'] ?? values['text-align'] };
  const inner = { width, height: fixedHeight ?? room.height };
  const content = layOutContent(
    element,
    flex ? { fontSize, values: justified } : style,
    inner,
    omissions,
  );
  const height = fixedHeight ?? content.height;
  const drop = flex ? shareOf(values['align-items']) * (height - content.height) : 0;

  const group = createElement(element, 'g', { opacity: values.opacity });
  const fill = values.display?.startsWith('inline') ? undefined : backgroundOf(style);
  const padded = { width: left + width + right, height: top + height + bottom };
  if (fill)
    group.appendChild(
      createElement(element, 'rect', { ...padded, fill, rx: length('border-radius') }),
    );
  group.appendChild(shifted(content.group, left, top + drop));
  return { group: shifted(group, before, above), height: above + padded.height + below };
}

/** The text and backgrounds of a `foreignObject`, as diagram programs write labels, in plain SVG. */
export function drawHtml(element: Element, viewport: Size, omissions: Omissions): Element {
  const length = (name: string, whole: number): number =>
    pixelsOf(element.getAttribute(name), { whole }) ?? 0;
  const room = {
    width: length('width', viewport.width),
    height: length('height', viewport.height),
  };
  const kept = [
    'id',
    'style',
    'transform',
    'opacity',
    'clip-path',
    'mask',
    'filter',
    'systemLanguage',
  ];
  const attributes = Object.fromEntries(kept.map((name) => [name, element.getAttribute(name)]));
  const outer = createElement(element, 'g', attributes);
  if (room.width <= 0 || room.height <= 0 || childrenOf(element).length === 0) return outer;
  omissions.add('html');
  const { group } = layOutContent(element, inheritedStyle(element), room, omissions);
  group.setAttribute('style', 'stroke:none;fill-opacity:1');
  outer.appendChild(shifted(group, length('x', viewport.width), length('y', viewport.height)));
  return outer;
}
