import { DOMParser, type Element } from '@xmldom/xmldom';
import { SRGB } from '@shared/pixels/color/color-space';
import { layerDefaults } from '@shared/document/create';
import type { Layer } from '@shared/document/layer';
import type { LayerBase } from '@shared/document/layer-base';
import { clamp } from '@shared/base/geometry/rect';
import { widestFormat } from '@shared/pixels/pixels';
import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged } from '../common/bytes/decode-error';
import { readPng } from '../png/read';
import type { Header } from '../common/codec/header';
import { withZip, type ZipReader } from '../common/bytes/zip-reader';
import { layerName, type Findings, type Importing } from '../common/layers/importing';
import { fromCompositeOp } from './composite-ops';

const MAX_STACK_BYTES = 8e6;
const MAX_LAYER_BYTES = 2e9;

function numberOf(element: Element, name: string, otherwise: number): number {
  const value = parseFloat(element.getAttribute(name) ?? '');
  return Number.isFinite(value) ? value : otherwise;
}

function elementsIn(parent: Element): Element[] {
  return [...parent.childNodes].filter(
    (node): node is Element => node.nodeType === node.ELEMENT_NODE,
  );
}

/** The parser expands no entities of the file's own, and fetches nothing. */
function parseStack(text: string): Element {
  try {
    const parser = new DOMParser({ onError: () => undefined });
    const root = parser.parseFromString(text.replace(/^\uFEFF/, ''), 'text/xml').documentElement;
    if (root?.tagName === 'image') return root;
  } catch {
    // It is refused below, in the same words.
  }
  throw damaged('its stack.xml describes no image');
}

class StackReader {
  /** Of the layers' pictures, from the bottom up. */
  readonly headers: Pick<Header, 'format' | 'space' | 'profileName'>[] = [];

  constructor(
    private readonly zip: ZipReader,
    private readonly importing: Importing,
  ) {}

  async stack(stack: Element, nesting: number = 0): Promise<Layer[]> {
    const layers: Layer[] = [];
    for (const element of elementsIn(stack).toReversed()) {
      this.importing.countLayer(nesting);
      const layer = await this.#element(element, this.#settings(element), nesting);
      if (layer) layers.push(layer);
    }
    return layers;
  }

  #settings(element: Element): LayerBase {
    const name = layerName(element.getAttribute('name'));
    const operator = element.getAttribute('composite-op') || 'svg:src-over';
    const blend = fromCompositeOp(operator);
    const clipped =
      operator === 'svg:src-atop' || element.getAttribute('alpha-preserve') === 'true';
    if (clipped) this.importing.losses.add('These now show only on the layer just below', name);
    if (!blend && operator !== 'svg:src-atop') {
      this.importing.losses.add(`The blend mode “${operator.slice(0, 40)}” became “normal”`, name);
    }
    return {
      ...layerDefaults(name),
      visible: element.getAttribute('visibility') !== 'hidden',
      locked: element.getAttribute('edit-locked') === 'true',
      clipped,
      blend: blend ?? 'normal',
      opacity: clamp(numberOf(element, 'opacity', 1), 0, 1),
    };
  }

  async #element(element: Element, base: LayerBase, nesting: number): Promise<Layer | undefined> {
    if (element.tagName === 'stack') {
      const plain = base.blend === 'normal' && base.opacity === 1;
      const passThrough = plain && element.getAttribute('isolation') === 'auto';
      return {
        ...base,
        kind: 'group',
        passThrough,
        layers: await this.stack(element, nesting + 1),
      };
    }
    // The name is only ever looked up in the archive.
    const entry = element.tagName === 'layer' && element.getAttribute('src');
    const bytes = entry ? await this.zip.read(entry, MAX_LAYER_BYTES) : undefined;
    if (!bytes || !startsWith(bytes, 'PNG', 1)) {
      this.importing.losses.add('Layers that are not PNG pictures were left out', base.name);
      return undefined;
    }
    if (entry === element.getAttribute('background_tile')) {
      this.importing.losses.add('Background patterns show once and do not repeat', base.name);
    }
    const { width, height, format, space, profileName } = readPng(memoryBytes(bytes));
    this.headers.push({ format, space, profileName });
    const source = await this.importing.addPicture(base.name, { width, height }, async () => bytes);
    const whole = (name: string): number => Math.round(numberOf(element, name, 0)) + 0;
    return { ...base, offset: { x: whole('x'), y: whole('y') }, kind: 'image', source };
  }
}

export function readOra(path: string, importing: Importing): Promise<Findings> {
  return withZip(path, async (zip) => {
    const image = parseStack((await zip.read('stack.xml', MAX_STACK_BYTES)).toString());
    const size = {
      width: Math.round(numberOf(image, 'w', 0)),
      height: Math.round(numberOf(image, 'h', 0)),
    };
    checkClaimedSize(size);
    const root = elementsIn(image).find(({ tagName }) => tagName === 'stack');
    const reader = new StackReader(zip, importing);
    const layers = root ? await reader.stack(root) : [];
    const { space = SRGB, profileName = null } = reader.headers[0] ?? {};
    const [x, y] = [numberOf(image, 'xres', 0), numberOf(image, 'yres', 0)];
    return {
      ...size,
      depth: widestFormat(reader.headers.map(({ format }) => format)),
      space,
      layers,
      colorModel: 'rgb',
      profile: profileName,
      resolution: x > 0 && y > 0 ? { x, y } : undefined,
    };
  });
}
