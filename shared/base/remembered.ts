import { LRUCache } from 'lru-cache';

const RESULTS_KEPT = 8;
const results = new WeakMap<object, LRUCache<string, object>>();

/** Keeps the last few things that were worked out about an object that never changes, while it lives. */
export function remembered<Result extends object>(
  about: object,
  key: string,
  work: () => Result,
): Result {
  const known = results.get(about) ?? new LRUCache({ max: RESULTS_KEPT });
  results.set(about, known);
  const result = (known.get(key) as Result | undefined) ?? work();
  known.set(key, result);
  return result;
}
