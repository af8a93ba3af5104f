import type { Rect } from '@shared/base/geometry/rect';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { allLayers } from '@shared/document/layer-tree';
import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
import type { Losses } from '../../common/layers/losses';
import type { Outgoing } from '../../common/layers/outgoing';
import type { Restorer, Restoring } from '../../common/layers/writing';
import type { FileCleaner } from '../../common/metadata/file-cleaner';
import { CONVERTED_MODES, MODE } from '../color-modes';
import { parsing, sectionsOf } from '../parse';
import { mergedChannels } from './channels';
import { VIDEO_FRAMES, withoutOrphans } from './linked-files';
import { psdWithoutLocation, uncleanable } from './location';
import { withNewPatterns } from './new-patterns';
import { isStill, type Move } from './moving';
import { blockOf, integer, readLayerSection, sized, writeLayerSection } from './records';
import type { LayerRecord } from './records';
import { unpackFile, type FileRemnant } from './remnant';
import { RestoredLayer } from './restored-layer';
import { hasGuides, hasPaths, restoredResources } from './restored-resources';

/** The words of all the text layers, again. Photoshop makes it anew if it is missing. */
const ALL_TEXT = 'Txt2';
const LAYER_ID = /^lyid$/;

/** In the order of their records. A group comes twice, first for its end. */
function inFileOrder(layers: readonly Outgoing[]): { layer: Outgoing; isEnd: boolean }[] {
  return layers.flatMap((layer) => [
    ...(layer.layers ? [{ layer, isEnd: true }, ...inFileOrder(layer.layers)] : []),
    { layer, isEnd: false },
  ]);
}

/** A copy of a layer must not have its id. */
function withUniqueIds(records: readonly LayerRecord[]): LayerRecord[] {
  const seen = new Set<string | undefined>();
  return records.map((record) => {
    const id = blockOf(record, LAYER_ID)?.data.toString('hex');
    const isCopy = seen.has(id);
    seen.add(id);
    return isCopy
      ? { ...record, blocks: record.blocks.filter(({ key }) => !LAYER_ID.test(key)) }
      : record;
  });
}

class PsdRestorer implements Restorer {
  removedLocation = false;
  readonly #move: Move;
  readonly #keepsChannels: boolean;

  constructor(
    private readonly file: FileRemnant,
    private readonly layers: ReadonlyMap<string, RestoredLayer>,
    private readonly document: Document,
    canvas: Rect,
    private readonly clean: FileCleaner | undefined,
    private readonly withheldFiles: readonly string[],
  ) {
    const { facts } = file;
    this.#move = { x: -canvas.x, y: -canvas.y, from: facts, to: canvas };
    this.#keepsChannels =
      facts.extraChannels > 0 &&
      isStill(this.#move) &&
      facts.bits === BITS_PER_SAMPLE[document.depth];
  }

  isIntact({ id }: Layer): boolean {
    const restored = this.layers.get(id);
    return restored?.facts.origin === this.file.facts.origin && restored.isIntact;
  }

  noteLosses(written: readonly Outgoing[], losses: Losses): void {
    const { facts } = this.file;
    const used = new Set(inFileOrder(written).map(({ layer }) => this.#restoredAs(layer)));
    for (const restored of this.layers.values()) {
      for (const what of restored.losses(!used.has(restored)))
        losses.add(what, restored.layer.name);
    }
    const mode = CONVERTED_MODES[facts.mode];
    if (mode) losses.add(`${mode} colours became RGB`);
    if (facts.extraChannels > 0 && !this.#keepsChannels) losses.add('Extra channels were left out');
    if (hasGuides(this.file) && !isStill(this.#move)) losses.add('Guides were left out');
    if (hasPaths(this.file) && !isStill(this.#move)) losses.add('Paths were left out');
  }

  async restore(bytes: Buffer, written: readonly Outgoing[]): Promise<Buffer[]> {
    const pieces = this.#pieces(bytes, written);
    if (!this.clean) return pieces;
    const whole = Buffer.concat(pieces);
    const cleaned = await psdWithoutLocation(whole, this.clean);
    if (!cleaned) throw new Error('A file with a location was not withheld.');
    this.removedLocation = cleaned !== whole || this.withheldFiles.length > 0;
    return [cleaned];
  }

  #pieces(bytes: Buffer, written: readonly Outgoing[]): Buffer[] {
    const { file, document } = this;
    const fresh = sectionsOf(bytes);
    const { records: all, transparent, blocks: made } = readLayerSection(fresh.layers);
    const outgoing = inFileOrder(written);
    if (outgoing.length !== all.length) throw new Error('The layers were not written one by one.');
    const backgrounds = new Set(outgoing.map(({ layer }) => this.#restoredAs(layer)?.background));
    const isWanted = (_: unknown, index: number): boolean =>
      !backgrounds.has(outgoing[index]?.layer.id);
    const order = outgoing
      .filter(isWanted)
      .map(({ layer, isEnd }) => ({ restored: this.#restoredAs(layer), isEnd }));
    const records = withUniqueIds(
      all.filter(isWanted).map((record, index) => {
        const { restored, isEnd } = order[index] ?? {};
        if (!isEnd) return restored?.over(record) ?? record;
        return (file.facts.mode === MODE.rgb ? restored?.end : undefined) ?? record;
      }),
    );
    const holders = (part: 'text' | 'smartObject'): number =>
      new Set(
        order.flatMap(({ restored }) => (restored?.holds(part) ? restored.layer.remnant : [])),
      ).size;
    const { overlay, blocks: old } = readLayerSection(file.globals);
    const allText = holders('text') === file.facts.texts;
    const allObjects =
      holders('smartObject') === file.facts.smartObjects && this.withheldFiles.length === 0;
    const blocks = withNewPatterns(old, made, records)
      .filter(({ key }) => key !== ALL_TEXT || allText)
      .flatMap((block) =>
        allObjects && block.key !== VIDEO_FRAMES ? block : withoutOrphans(block, records),
      );

    const [keepsChannels, bits] = [this.#keepsChannels, BITS_PER_SAMPLE[document.depth]];
    const resources = restoredResources(file, fresh.resources, {
      ...{ move: this.#move, transparent, keepsChannels },
      sameSpace: file.facts.space === document.space.id,
      links: order.map(({ restored, isEnd }) => (isEnd ? 0 : (restored?.facts.link ?? 0))),
    });
    const header = Buffer.from(fresh.header);
    if (keepsChannels) header.writeUInt16BE(header.readUInt16BE(12) + file.facts.extraChannels, 12);
    return [
      header,
      sized(
        file.facts.mode === MODE.rgb && file.facts.bits === bits ? file.modeData : fresh.modeData,
      ),
      sized(resources),
      sized(writeLayerSection({ records, transparent, overlay, blocks }, bits)),
      ...(keepsChannels
        ? [integer(0, 2), mergedChannels(fresh, 0), file.channels]
        : [fresh.merged]),
    ];
  }

  /** Nothing goes back into a group or an adjustment that has become a picture. */
  #restoredAs({ id, pixels, layers }: Outgoing): RestoredLayer | undefined {
    const restored = this.layers.get(id);
    if (restored?.facts.origin !== this.file.facts.origin) return undefined;
    const isMerged = pixels && restored.layer.kind === 'adjustment';
    return isMerged || (restored.end === undefined) !== (layers === undefined)
      ? undefined
      : restored;
  }
}

/** Undefined for a document that did not come from a Photoshop file. */
export async function restorerOf(
  document: Document,
  canvas: Rect,
  { read, clean }: Restoring,
): Promise<Restorer | undefined> {
  if (document.remnant === undefined) return undefined;
  const fileBytes = await read(document.remnant);
  const file = parsing(() => unpackFile(fileBytes));
  const { blocks } = parsing(() => readLayerSection(file.globals));
  const withheld = clean ? await uncleanable(blocks, clean) : [];
  const layers = new Map<string, RestoredLayer>();
  for (const layer of allLayers(document.layers)) {
    const bytes = layer.remnant === undefined ? undefined : await read(layer.remnant);
    if (bytes)
      layers.set(
        layer.id,
        parsing(() => new RestoredLayer(bytes, layer, document, canvas, file.facts, withheld)),
      );
  }
  return new PsdRestorer(file, layers, document, canvas, clean, withheld);
}
