import { DOMImplementation, XMLSerializer, type Element } from '@xmldom/xmldom';
import type { Picture } from '@shared/engine/picture';
import { reduce } from '@shared/imaging/passes/reduce';
import { createPlan } from '@shared/imaging/plans/plan';
import { thumbnail } from '@shared/view/display';
import { bufferOf } from '../common/bytes/byte-source';
import { writeZip, type ZipEntry } from '../common/bytes/zip-writer';
import type { Outgoing } from '../common/layers/outgoing';
import type { Writing } from '../common/layers/writing';
import { toCompositeOp } from './composite-ops';

const THUMBNAIL_SIDE = 256;
/** What XML cannot hold even as a character reference. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

type Attributes = Readonly<Record<string, string | number>>;

class StackWriter {
  readonly xml = new DOMImplementation().createDocument(null, '');
  readonly entries: ZipEntry[] = [];

  constructor(private readonly writing: Writing) {}

  element(tag: string, attributes: Attributes, children: readonly Element[] = []): Element {
    const element = this.xml.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttribute(name, String(value).replace(NOT_XML, '\uFFFD'));
    }
    for (const child of children) element.appendChild(child);
    return element;
  }

  async addPicture(name: string, picture: Picture): Promise<void> {
    const { encodePng, losses } = this.writing;
    const { data, notices } = await encodePng(picture);
    losses.include(notices);
    this.entries.push({ name, bytes: bufferOf(data) });
  }

  /** From the top down, as the format lists them. */
  async layers(layers: readonly Outgoing[]): Promise<Element[]> {
    const elements: Element[] = [];
    for (const layer of layers.toReversed()) elements.push(await this.#layer(layer));
    return elements;
  }

  async #layer(layer: Outgoing): Promise<Element> {
    const { name, opacity, blend, pixels, passThrough } = layer;
    const { merged, losses } = this.writing;
    if (toCompositeOp(blend).startsWith('krita:'))
      losses.add(`Few programs read the ${blend.replace('-', ' ')} mode from OpenRaster`, name);
    const settings = {
      name,
      opacity: opacity.toFixed(4),
      visibility: layer.visible ? 'visible' : 'hidden',
      'composite-op': toCompositeOp(blend),
      ...(layer.locked && { 'edit-locked': 'true' }),
    };
    if (!pixels) {
      if (passThrough && opacity < 1) losses.add('Faded groups no longer pass through', name);
      const isolation = passThrough ? 'auto' : 'isolate';
      return this.element(
        'stack',
        { ...settings, isolation },
        await this.layers(layer.layers ?? []),
      );
    }
    const src = `data/${this.entries.length}.png`;
    await this.addPicture(src, pixels.at(0));
    this.writing.onPicture();
    return this.element('layer', {
      ...settings,
      src,
      x: pixels.x - merged.x,
      y: pixels.y - merged.y,
    });
  }
}

export async function writeOra(file: string, writing: Writing): Promise<void> {
  const {
    merged,
    metadata: { resolution },
    signal,
  } = writing;
  const writer = new StackWriter(writing);
  const stack = writer.element('stack', {}, await writer.layers(writing.layers));
  const density = resolution && { xres: Math.round(resolution.x), yres: Math.round(resolution.y) };
  const image = writer.element(
    'image',
    { version: '0.0.5', w: merged.width, h: merged.height, ...density },
    [stack],
  );
  await writer.addPicture('mergedimage.png', merged.at(0));
  // A preview reduces before it masks, which would blend hidden pixels into the mask's edge.
  const exact = createPlan(merged, (level) => reduce(merged.at(0), level));
  await writer.addPicture('Thumbnails/thumbnail.png', {
    ...thumbnail(exact, THUMBNAIL_SIDE),
    depth: 'u8',
  });
  writing.onPicture();
  const text = `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(image)}\n`;
  const mimetype = { name: 'mimetype', bytes: Buffer.from('image/openraster') };
  await writeZip(file, [mimetype, { name: 'stack.xml', text }, ...writer.entries], { signal });
}
