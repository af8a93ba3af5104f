import { isPath, resourcesIn, type Resource } from '../../common/metadata/photoshop-resources';
import { MODE } from '../color-modes';
import { isStill, type Move } from './moving';
import { integer, padded, resourceOf } from './records';
import type { FileRemnant } from './remnant';

const [RESOLUTION, LINKS, GUIDES, PROFILE] = [0x3ed, 0x402, 0x408, 0x40f];
/** They name layers by their places, or say which are selected. */
const OF_LAYERS = [0x400, LINKS, 0x42d, 0x430];
/** Halftones, transfer curves, duotone inks and palettes. */
const OF_COLOR_MODE = [0x3f4, 0x3f5, 0x3f6, 0x3f7, 0x3f8, 0x3f9, 0x3fa, 0x416, 0x417, 0x42a];
/** Guides, slices, the name of the clipping path, and the shapes that paths were drawn as. */
const OF_CANVAS = [GUIDES, 0x41a, 0xbb7, 0xbb8];
/** The quick mask, and the colours of spot channels. */
const OF_CHANNELS = [0x3fe, 0x42b];

const ALPHA_NAME = 'Transparency';
const RED_OVERLAY = '0000ffff0000000000000064';

interface ChannelList {
  readonly start: number;
  readonly alpha: Buffer;
  firstLength?(list: Buffer): number;
}

/** The resources that have an entry for each channel beyond the colours. */
const CHANNEL_LISTS: Readonly<Record<number, ChannelList>> = {
  0x3ee: {
    start: 0,
    alpha: Buffer.concat([integer(ALPHA_NAME.length, 1), Buffer.from(ALPHA_NAME)]),
    firstLength: (list) => 1 + list.readUInt8(),
  },
  0x415: {
    start: 0,
    alpha: Buffer.concat([
      integer(ALPHA_NAME.length + 1, 4),
      Buffer.from(`${ALPHA_NAME}\0`, 'utf16le').swap16(),
    ]),
    firstLength: (list) => 4 + 2 * list.readUInt32BE(),
  },
  0x41d: { start: 0, alpha: integer(0, 4) },
  0x3ef: { start: 0, alpha: Buffer.from(`${RED_OVERLAY}0100`, 'hex') },
  0x435: { start: 4, alpha: Buffer.from(`${RED_OVERLAY}01`, 'hex') },
};

/** The file that is being written. */
export interface Outcome {
  readonly move: Move;
  readonly sameSpace: boolean;
  readonly transparent: boolean;
  readonly keepsChannels: boolean;
  /** For each record. */
  readonly links: readonly number[];
}

function relisted(
  { id, data }: Resource,
  { start, alpha, firstLength }: ChannelList,
  addsAlpha: boolean,
): Buffer {
  const list = data.subarray(start);
  const entries = addsAlpha ? [alpha, list] : [list.subarray(firstLength?.(list) ?? alpha.length)];
  return resourceOf(id, Buffer.concat([data.subarray(0, start), ...entries]));
}

export function hasGuides({ resources }: FileRemnant): boolean {
  // The count follows a version and the grid.
  return resourcesIn(resources).some(({ id, data }) => id === GUIDES && data.length > 16);
}

export function hasPaths({ resources }: FileRemnant): boolean {
  return resourcesIn(resources).some(isPath);
}

function dotsPerInch(resources: readonly Resource[]): string {
  const data = resources.find(({ id }) => id === RESOLUTION)?.data;
  if (!data || data.length < 12) return '';
  return [0, 8].map((at) => (data.readUInt32BE(at) / 2 ** 16).toFixed(2)).join();
}

/** The old resources that are still true, with the `fresh` ones that take the places of the rest. */
export function restoredResources(
  { facts, resources }: FileRemnant,
  fresh: Buffer,
  outcome: Outcome,
): Buffer {
  const { move, transparent, keepsChannels, links } = outcome;
  const isRgb = facts.mode === MODE.rgb;
  const written = resourcesIn(fresh).filter(({ id }) => id !== LINKS);
  const all = resourcesIn(resources);
  // The old one also has the units that its user likes to see.
  const keepsResolution = isStill(move) && dotsPerInch(all) === dotsPerInch(written);
  const stale = [
    ...OF_LAYERS,
    ...written.map(({ id }) => id).filter((id) => id !== RESOLUTION || !keepsResolution),
    ...(isRgb ? [] : OF_COLOR_MODE),
    ...(isRgb && outcome.sameSpace ? [] : [PROFILE]),
    ...(isStill(move) ? [] : [...OF_CANVAS, ...all.filter(isPath).map(({ id }) => id)]),
    ...(keepsChannels ? [] : [...OF_CHANNELS, ...Object.keys(CHANNEL_LISTS).map(Number)]),
  ];
  const old = all.filter((one) => !stale.includes(one.id));
  return Buffer.concat([
    ...written.filter(({ id }) => !old.some((one) => one.id === id)).map(({ bytes }) => bytes),
    resourceOf(LINKS, Buffer.concat(links.map((link) => integer(link, 2)))),
    ...old.map((resource) => {
      const list = CHANNEL_LISTS[resource.id];
      return list && transparent !== facts.listsAlpha
        ? relisted(resource, list, transparent)
        : padded(resource.bytes, 2);
    }),
  ]);
}
