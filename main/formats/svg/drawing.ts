import { XMLSerializer, type Element } from '@xmldom/xmldom';
import { parseCssColor } from '@shared/pixels/color/css-color';
import type { Rect, Size } from '@shared/base/geometry/rect';
import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { DecodeError } from '../common/bytes/decode-error';
import { inlineStyleSheets } from './cascade';
import { ownValue, setStyle, styleOf } from './declarations';
import { createElement, parseSvg } from './dom';
import { DEFAULT_FONT_SIZE, pixelsOf } from './lengths';
import type { Omissions } from './omissions';
import type { InnerReader } from '../common/codec/header';
import { convertPictures } from './pictures';
import { settleStructure } from './structure';
import { svgText } from './text';
import { resolveValues } from './variables';

/** What browsers give a drawing that has no size. */
const DEFAULT_VIEWPORT = { width: 300, height: 150 };
const MAX_DRAWINGS_WITHIN = 4;

function viewBoxOf(root: Element): Rect | undefined {
  const numbers =
    root
      .getAttribute('viewBox')
      ?.trim()
      .split(/[\s,]+/) ?? [];
  const [x = 0, y = 0, width = 0, height = 0] = numbers.map(Number);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** In pixels, not rounded. Undefined if only the extent of its shapes can tell. */
function declaredSize(root: Element): Size | undefined {
  const fontSize = pixelsOf(ownValue(root, 'font-size'));
  const side = (name: string): number | undefined =>
    pixelsOf(ownValue(root, name), { fontSize }) ?? pixelsOf(root.getAttribute(name), { fontSize });
  const [width, height, box] = [side('width'), side('height'), viewBoxOf(root)];
  if (width !== undefined && height !== undefined) return { width, height };
  if (!box) return undefined;
  const scale = width ? width / box.width : height ? height / box.height : 1;
  return { width: box.width * scale, height: box.height * scale };
}

/** An SVG file, put in the terms that librsvg draws as a browser would draw the original. */
export class Drawing {
  readonly size: Size | undefined;
  readonly #root: Element;

  constructor(
    source: ByteSource,
    private readonly omissions: Omissions,
  ) {
    const root = (this.#root = parseSvg(svgText(source)));
    inlineStyleSheets(root, (declaredSize(root) ?? DEFAULT_VIEWPORT).width, omissions);
    resolveValues(root);
    this.size = declaredSize(root);
    settleStructure(root, viewBoxOf(root) ?? this.size ?? DEFAULT_VIEWPORT, omissions);
    const fontSize = root.getAttribute('font-size') ?? DEFAULT_FONT_SIZE;
    root.setAttribute('font-size', String(fontSize));
  }

  /** Makes a drawing of its own size fill a viewport of nearly the same shape. */
  fill(own: Size, viewport: Size): void {
    const root = this.#root;
    const box = viewBoxOf(root) ?? { x: 0, y: 0, ...own };
    // Rounding to whole pixels must not leave a faint edge.
    if (Math.abs((box.width * own.height) / (box.height * own.width) - 1) < 1e-3) {
      root.setAttribute('preserveAspectRatio', 'none');
    }
    root.setAttribute('viewBox', `${box.x} ${box.y} ${box.width} ${box.height}`);
    root.setAttribute('width', String(viewport.width));
    root.setAttribute('height', String(viewport.height));
    const style = styleOf(root).filter(({ property }) => !/^(width|height)$/.test(property));
    setStyle(root, style);

    const fill = style.findLast(({ property }) => /^background(-color)?$/.test(property))?.value;
    if (!fill || !parseCssColor(fill)) return;
    // The viewport may show more than the box, to one side or both.
    const reach = Math.max(
      (box.width * own.height) / own.width,
      (box.height * own.width) / own.height,
      box.width,
      box.height,
    );
    const place = { x: box.x - reach, y: box.y - reach, width: 3 * reach, height: 3 * reach };
    const paint = { fill, stroke: 'none', 'fill-opacity': 1 };
    root.insertBefore(createElement(root, 'rect', { ...place, ...paint }), root.firstChild);
  }

  async convertPictures(
    readInner: InnerReader,
    signal: AbortSignal | undefined,
    nesting = 0,
  ): Promise<void> {
    const prepare = async (bytes: Buffer): Promise<Buffer> => {
      if (nesting >= MAX_DRAWINGS_WITHIN)
        throw new DecodeError('drawings are nested too deeply', 'too-large');
      const inner = new Drawing(memoryBytes(bytes), this.omissions);
      if (inner.size) inner.fill(inner.size, inner.size);
      await inner.convertPictures(readInner, signal, nesting + 1);
      return inner.bytes();
    };
    await convertPictures(this.#root, prepare, readInner, this.omissions, signal);
  }

  /** Given bytes rather than a path, librsvg has no base address and loads nothing from outside. */
  bytes(): Buffer {
    return Buffer.from(new XMLSerializer().serializeToString(this.#root));
  }
}
