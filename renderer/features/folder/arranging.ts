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
  keyOf(picture: Picture): string | number;
}

export const ORDERS = {
  // Those whose time is not known yet go last.
  time: { label: 'Time taken', keyOf: ({ time }) => time || '~' },
  name: { label: 'Name', keyOf: () => 0 },
  rating: { label: 'Rating', keyOf: ({ rating }) => -rating },
} as const satisfies Record<string, Order>;

/** Pictures come by name, and stay so where their keys are equal. */
export function inOrder(pictures: readonly Picture[], { keyOf }: Order): Picture[] {
  return pictures
    .map((picture) => ({ picture, key: keyOf(picture) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ picture }) => picture);
}

export function optionsOf<Name extends string>(
  table: Readonly<Record<Name, { readonly label: string }>>,
): Option<Name>[] {
  return (Object.keys(table) as Name[]).map((value) => ({ value, label: table[value].label }));
}
