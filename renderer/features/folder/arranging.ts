import { REJECTED } from '@shared/files/folder/rating';
import type { Option } from '../../ui/types';
import type { Picture } from './picture.svelte';

interface Filter {
  readonly label: string;
  passes(picture: Picture): boolean;
}

export const FILTERS = {
  all: { label: 'All pictures', passes: () => true },
  kept: { label: 'Not rejected', passes: ({ rating }) => rating !== REJECTED },
  unrated: { label: 'Not rated', passes: ({ rating }) => rating === 0 },
  edited: { label: 'Edited', passes: ({ edited }) => edited },
  rejected: { label: 'Rejected', passes: ({ rating }) => rating === REJECTED },
} as const satisfies Record<string, Filter>;

interface Order {
  readonly label: string;
  /** Pictures come by name, and stay so where this gives 0. */
  compare(a: Picture, b: Picture): number;
}

/** Those whose time is not known yet go last. */
function byTime(a: Picture, b: Picture): number {
  const [first, second] = [a.time || '~', b.time || '~'];
  return first < second ? -1 : Number(first > second);
}

export const ORDERS = {
  time: { label: 'Time taken', compare: byTime },
  name: { label: 'Name', compare: () => 0 },
  rating: { label: 'Rating', compare: (a, b) => b.rating - a.rating },
} as const satisfies Record<string, Order>;

export function optionsOf<Name extends string>(
  table: Readonly<Record<Name, { readonly label: string }>>,
): Option<Name>[] {
  return (Object.keys(table) as Name[]).map((value) => ({ value, label: table[value].label }));
}
