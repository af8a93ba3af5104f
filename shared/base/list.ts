import { clamp } from './geometry/rect';

interface Identified {
  readonly id: string;
}

export function newId(): string {
  return Math.random().toString(36).slice(2, 12);
}

export function replaceItem<Item extends Identified>(
  items: readonly Item[],
  id: string,
  change: (item: Item) => Item,
): Item[] {
  return items.map((item) => (item.id === id ? change(item) : item));
}

export function removeItem<Item extends Identified>(items: readonly Item[], id: string): Item[] {
  return items.filter((item) => item.id !== id);
}

/** Puts the item at `index`, or as near to it as the list allows. */
export function moveItem<Item extends Identified>(
  items: readonly Item[],
  id: string,
  index: number,
): readonly Item[] {
  const item = items.find((candidate) => candidate.id === id);
  return item ? removeItem(items, id).toSpliced(clamp(index, 0, items.length), 0, item) : items;
}

/** At the end, if no item has that id. */
export function insertAfter<Item extends Identified>(
  items: readonly Item[],
  id: string | undefined,
  item: Item,
): Item[] {
  const index = items.findIndex((candidate) => candidate.id === id);
  return items.toSpliced(index < 0 ? items.length : index + 1, 0, item);
}
