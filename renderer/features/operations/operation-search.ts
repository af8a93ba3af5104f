import { OPERATION_GROUPS, type Operation } from '@shared/operations/declaring/operation';

export type Searchable = Pick<Operation, 'name' | 'title' | 'group' | 'summary' | 'keywords'>;

interface OperationSection<Item> {
  readonly heading: string;
  readonly operations: readonly Item[];
}

/** 0 is the best: the name begins with the word. Infinity is no match. */
function rank({ title, name, group, summary, keywords = '' }: Searchable, word: string): number {
  const names = [title.toLowerCase(), name];
  if (names.some((text) => text.startsWith(word))) return 0;
  if (names.some((text) => text.includes(word))) return 1;
  if (` ${keywords}`.includes(` ${word}`)) return 2;
  return `${group} ${summary}`.toLowerCase().includes(word) ? 3 : Infinity;
}

/** The operations that match every word, by group, with the best match first. */
export function searchOperations<Item extends Searchable>(
  operations: readonly Item[],
  query: string,
): OperationSection<Item>[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const score = (operation: Item): number =>
    words.reduce((sum, word) => sum + rank(operation, word), 0);
  const order = (operation: Item): number => OPERATION_GROUPS.indexOf(operation.group);
  const found = operations
    .filter((operation) => score(operation) < Infinity)
    .sort((a, b) => score(a) - score(b) || order(a) - order(b));
  return [...new Set(found.map(({ group }) => group))].map((heading) => ({
    heading,
    operations: found.filter(({ group }) => group === heading),
  }));
}
