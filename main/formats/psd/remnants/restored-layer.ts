import type { Rect } from '@shared/base/geometry/rect';
import { sameData } from '@shared/base/same-data';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import type { Mask } from '@shared/document/marks/mask';
import { damaged } from '../../common/bytes/decode-error';
import { hasPath } from '../../common/layers/live-mask';
import { MODE } from '../color-modes';
import { usesEntry } from './linked-files';
import { isStill, movedRecord } from './moving';
import { isPreview } from './previews';
import { blockOf, readLayerList, type Channel, type LayerRecord } from './records';
import {
  aspectsOf,
  KEYS,
  unpackLayer,
  type Aspect,
  type FileFacts,
  type LayerFacts,
} from './remnant';

type Part = keyof typeof KEYS;

const TRANSPARENCY = -1;
/** Places in a record's settings and mask, and bits of their flags. */
const [BLEND_AT, FLAGS_AT, MASK_FLAGS_AT] = [4, 10, 17];
const [TRANSPARENCY_LOCKED, HIDDEN, DRAWN_FROM_PATH] = [1, 2, 8];
/** Their numbers are for the channels of the file's colour mode. */
const BY_CHANNEL = /^(?:levl|curv|mixr)$/;

const LOSSES: readonly (readonly [Part, string])[] = [
  ['artboard', 'Artboards became plain groups'],
];

function isMask({ id }: Channel): boolean {
  return id < TRANSPARENCY;
}

/** A layer that came from a Photoshop file. Whatever was not changed goes back as the bytes that it was. */
export class RestoredLayer {
  readonly facts: LayerFacts;
  /** The record that ends it, if it is a group. */
  readonly end: LayerRecord | undefined;
  /** The id of the layer that stands for its background, if it goes back as an artboard. */
  readonly background: string | undefined;
  readonly #record: LayerRecord;
  readonly #keeps: Record<Part | 'content' | 'pixels' | 'mask', boolean>;
  readonly #isRgb: boolean;
  readonly #hadPathMask: boolean;
  /** Whether it is a smart object whose file must not go back. */
  readonly #isWithheld: boolean;

  constructor(
    bytes: Buffer,
    readonly layer: Layer,
    document: Document,
    canvas: Rect,
    file: FileFacts,
    withheldFiles: readonly string[],
  ) {
    const { facts, list } = unpackLayer(bytes);
    const [record, end] = readLayerList(list).records;
    if (!record) throw damaged('a layer is missing');
    const [x, y] = [
      layer.offset.x - canvas.x - facts.offset.x,
      layer.offset.y - canvas.y - facts.offset.y,
    ];
    const move = { x, y, from: file, to: canvas };
    const aspects = aspectsOf(layer, document);
    const same = (aspect: Aspect): boolean => sameData(aspects[aspect], facts.aspects[aspect]);
    [this.facts, this.end] = [facts, end];
    this.#record = movedRecord(record, move);
    this.#isRgb = file.mode === MODE.rgb;

    const spansCanvas = this.#has('fill') && !this.#has('path');
    const hasFilters = record.blocks.some(
      ({ key, data }) => KEYS.smartObject.test(key) && data.includes('filterFX'),
    );
    const isPinned = spansCanvas || hasFilters;
    const isForeign = !this.#isRgb && blockOf(record, BY_CHANNEL) !== undefined;
    this.#hadPathMask = hasPath((facts.aspects.mask as { shape?: Mask } | undefined)?.shape);
    const isOutline = this.#has('fill') && this.#has('path') && !this.#hadPathMask;
    // The outline of a shape that is held as pixels gives way to a path in its mask.
    const isOusted = isOutline && layer.kind === 'image' && hasPath(layer.mask?.shape);
    const content = same('content') && !isForeign && !isOusted && (isStill(move) || !isPinned);
    const isDrawn = ((record.mask[MASK_FLAGS_AT] ?? 0) & DRAWN_FROM_PATH) !== 0;
    const pathIsMask = !isOutline && (isDrawn || this.#hadPathMask || hasPath(layer.mask?.shape));
    // Photoshop's background has no alpha, and can be nothing but the plain, lowest layer.
    const isBackground =
      layer.kind === 'image' && !record.channels.some(({ id }) => id === TRANSPARENCY);
    const staysBackground =
      document.layers[0] === layer &&
      isStill(move) &&
      layer.opacity === 1 &&
      (['content', 'mask', 'effects', 'fillOpacity', 'blending', 'blend'] as const).every(same);
    const fits = !isBackground || staysBackground;
    const [lowest] = layer.kind === 'group' ? layer.layers : [];
    const artboard =
      isStill(move) && same('mask') && sameData({ ...lowest, id: undefined }, facts.background);
    // An artboard that has changed is a group, with its mask and isolation written out.
    const wasCut = this.#has('artboard') && !artboard;
    this.background = artboard ? lowest?.id : undefined;
    this.#isWithheld = withheldFiles.some((id) => usesEntry(record, id));
    this.#keeps = {
      ...{ content, text: content, pixelSource: content, fill: content, adjustment: content },
      smartObject: content && !this.#isWithheld,
      pixels: content && this.#isRgb && fits,
      mask: content && same('mask') && !wasCut,
      path: content && (same('mask') || !pathIsMask),
      artboard,
      name: same('name') && fits,
      lock: same('lock') && fits,
      group: same('blend') && !wasCut,
      effects: same('effects'),
      fillOpacity: same('fillOpacity'),
      blending: same('blending') && this.#isRgb,
    };
  }

  get isIntact(): boolean {
    return this.#keeps.content;
  }

  /** Whether it has this part, and will still have it. */
  holds(part: Part): boolean {
    return this.#has(part) && this.#keeps[part];
  }

  /** What its changes cost. If it is `merged`, nothing of it goes back. */
  losses(merged: boolean): string[] {
    const lost = (part: Part): boolean => this.#has(part) && (merged || !this.#keeps[part]);
    return [
      ...LOSSES.flatMap(([part, what]) => (lost(part) ? what : [])),
      lost('text') && (merged || this.layer.kind !== 'text') && 'Text was turned into pixels',
      lost('smartObject') &&
        (this.#isWithheld
          ? 'Smart objects with a location that cannot be removed were turned into pixels'
          : 'Smart objects were turned into pixels'),
      lost('fill') &&
        !['fill', 'shape', 'path'].includes(this.layer.kind) &&
        'Shapes and fills were turned into pixels',
      lost('path') &&
        !this.#has('fill') &&
        !this.#hadPathMask &&
        'Vector masks are no longer paths',
      lost('adjustment') &&
        !this.#wasUnderstood() &&
        'Adjustments that Lozenge lacks were left out',
      lost('effects') &&
        !this.facts.effectsWereWhole &&
        'Effects lost their textures or noise gradients',
    ].filter((what) => typeof what === 'string');
  }

  /** `fresh` is the layer as it is written from nothing. */
  over(fresh: LayerRecord): LayerRecord {
    const [old, keeps] = [this.#record, this.#keeps];
    const [pixels, mask] = [keeps.pixels ? old : fresh, keeps.mask ? old : fresh];
    const changed = (Object.keys(KEYS) as Part[]).filter((part) => !keeps[part]);
    const isChanged = (key: string): boolean => changed.some((part) => KEYS[part].test(key));

    const settings = Buffer.from(fresh.settings);
    if (keeps.group) old.settings.copy(settings, BLEND_AT, BLEND_AT, BLEND_AT + 4);
    const taken = keeps.content ? ~HIDDEN : TRANSPARENCY_LOCKED;
    const flags =
      (old.settings.readUInt8(FLAGS_AT) & taken) | (settings.readUInt8(FLAGS_AT) & ~taken);
    settings.writeUInt8(keeps.lock ? flags : flags & ~TRANSPARENCY_LOCKED, FLAGS_AT);
    return {
      bounds: pixels.bounds,
      channels: [...pixels.channels.filter((one) => !isMask(one)), ...mask.channels.filter(isMask)],
      settings,
      mask: mask.mask,
      ranges: (keeps.blending ? old : fresh).ranges,
      name: (keeps.name ? old : fresh).name,
      blocks: [
        ...old.blocks.filter((one) => !isChanged(one.key) && (keeps.content || !isPreview(one))),
        ...fresh.blocks.filter(({ key }) => isChanged(key)),
      ],
    };
  }

  #has(part: Part): boolean {
    return blockOf(this.#record, KEYS[part]) !== undefined;
  }

  #wasUnderstood(): boolean {
    const { steps = [] } = (this.facts.aspects.content ?? {}) as { steps?: unknown[] };
    return steps.length > 0;
  }
}
