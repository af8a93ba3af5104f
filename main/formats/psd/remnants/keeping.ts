import { createHash } from 'node:crypto';
import type { Layer as PsdLayer, Psd } from 'ag-psd';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { damaged, DecodeError } from '../../common/bytes/decode-error';
import type { Importing } from '../../common/layers/importing';
import { resourcesIn } from '../../common/metadata/photoshop-resources';
import { MODE } from '../color-modes';
import { isLarge, modeOf, parsing, type Sections } from '../parse';
import { mergedChannels } from './channels';
import { isPreview, withoutPreviews } from './previews';
import { blockOf, readLayerSection, writeLayerList, writeLayerSection } from './records';
import type { LayerRecord } from './records';
import { aspectsOf, KEYS, packRemnant, type FileFacts } from './remnant';

type Samples = Pick<Document, 'depth' | 'space'>;

const [OPEN_GROUP, CLOSED_GROUP, END_OF_GROUP] = [1, 2, 3];
const COLOR_CHANNELS: Readonly<Record<number, number>> = {
  [MODE.rgb]: 3,
  [MODE.lab]: 3,
  [MODE.cmyk]: 4,
};

/** Finds the records of each of the library's layers: one, or a group's own and then its end. */
function matchRecords(
  layers: readonly PsdLayer[],
  records: readonly LayerRecord[],
): Map<PsdLayer, LayerRecord[]> {
  const [found, rest] = [new Map<PsdLayer, LayerRecord[]>(), [...records]];
  const next = (...types: readonly number[]): LayerRecord => {
    const record = rest.pop();
    if (record && types.includes(blockOf(record, KEYS.group)?.data.readUInt32BE() ?? 0))
      return record;
    throw damaged('its groups do not end where they should');
  };
  const match = (layer: PsdLayer): void => {
    const own = layer.children ? next(OPEN_GROUP, CLOSED_GROUP) : next(0);
    layer.children?.toReversed().forEach(match);
    found.set(layer, layer.children ? [own, next(END_OF_GROUP)] : [own]);
  };
  layers.toReversed().forEach(match);
  return found;
}

/** Stores a Photoshop file's own bytes beside what is made of them, so that they can be written back. */
export class Keeper {
  readonly #records: Map<PsdLayer, LayerRecord[]>;
  readonly #facts: FileFacts;
  readonly #parts: Buffer[];

  /** Undefined for a file whose structure is too odd to be taken apart. */
  static of(
    importing: Importing,
    psd: Psd,
    sections: Sections,
    samples: Samples,
  ): Keeper | undefined {
    try {
      return importing.stores
        ? parsing(() => new Keeper(importing, psd, sections, samples))
        : undefined;
    } catch (error) {
      if (error instanceof DecodeError) return undefined;
      throw error;
    }
  }

  private constructor(
    private readonly importing: Importing,
    { width, height, channels = 0, bitsPerChannel: bits = 8, children = [], imageResources }: Psd,
    sections: Sections,
    private readonly samples: Samples,
  ) {
    const mode = modeOf(sections.header);
    const section = readLayerSection(sections.layers, isLarge(sections.header));
    this.#records = matchRecords(children, section.records);
    const count = (keys: RegExp): number =>
      section.records.filter((one) => blockOf(one, keys)).length;

    const names = imageResources?.alphaChannelNames ?? [];
    const others = channels - (COLOR_CHANNELS[mode] ?? 1);
    const hasAlpha = section.transparent || (bits > 8 && names[0] === 'Transparency');
    const extraChannels = Math.max(0, Math.min(names.length, others - Number(hasAlpha)));
    this.#facts = {
      ...{ mode, bits, width, height, extraChannels, space: samples.space.id },
      origin: createHash('sha256').update(sections.layers).digest('hex'),
      texts: count(KEYS.text),
      smartObjects: count(KEYS.smartObject),
      listsAlpha: names.length > extraChannels,
    };
    const blocks = section.blocks.filter((block) => !isPreview(block));
    this.#parts = [
      sections.modeData,
      Buffer.concat(withoutPreviews(resourcesIn(sections.resources))),
      writeLayerSection({ ...section, records: [], blocks }, 8),
      extraChannels > 0 ? mergedChannels(sections, channels - extraChannels) : Buffer.alloc(0),
    ];
  }

  file(): Promise<string | undefined> {
    return this.importing.addRemnant(packRemnant(this.#facts, ...this.#parts));
  }

  layer(given: PsdLayer, layer: Layer, effectsWereWhole: boolean): Promise<string | undefined> {
    const { origin } = this.#facts;
    const [link, aspects] = [given.linkGroup ?? 0, aspectsOf(layer, this.samples)];
    const list = writeLayerList({ records: this.#records.get(given) ?? [], transparent: false });
    const [lowest] = given.artboard && layer.kind === 'group' ? layer.layers : [];
    const background = lowest && { ...lowest, id: undefined };
    const facts = { origin, link, effectsWereWhole, offset: layer.offset, aspects, background };
    return this.importing.addRemnant(packRemnant(facts, list));
  }
}
