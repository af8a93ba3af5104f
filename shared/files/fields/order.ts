import type { ImageInfo } from '../formats/image-info';

export const SORT_ORDERS = ['name', 'taken'] as const;
export type SortOrder = (typeof SORT_ORDERS)[number];

type Dated = Pick<ImageInfo, 'dateTaken' | 'exactlyTaken'>;

const ZONE = /[-+]\d\d:\d\d$/;

/**
 * By the time taken. Those of one moment keep their order, and so do the undated, which come last.
 * Time zones count only if every camera gave one, since a clock without one cannot be placed.
 */
export function inOrderTaken<Item>(
  items: readonly Item[],
  infoOf: (item: Item) => Dated | undefined,
): Item[] {
  const stamps = items.map((item) => infoOf(item)?.exactlyTaken ?? infoOf(item)?.dateTaken);
  const zoned = stamps.every((stamp) => !stamp || ZONE.test(stamp));
  const times = stamps.map((stamp) => {
    const time = stamp ? Date.parse(zoned ? stamp : `${stamp.replace(ZONE, '')}Z`) : NaN;
    return Number.isNaN(time) ? Number.MAX_SAFE_INTEGER : time;
  });
  return items
    .map((item, place) => ({ item, time: times[place] ?? 0 }))
    .sort((a, b) => a.time - b.time)
    .map(({ item }) => item);
}
