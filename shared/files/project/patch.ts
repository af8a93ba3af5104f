/** What turns one piece of plain data into another. Its size is that of the change. */
type Patch =
  | { readonly set: unknown }
  /** Null removes a field. */
  | { readonly fields: Readonly<Record<string, Patch | null>> }
  | { readonly items: readonly Item[] };

/** Part of a new list: a run of the old one's items, one of them changed, or a new one. */
type Item =
  | { readonly from: number; readonly count: number }
  | { readonly from: number; readonly patch: Patch }
  | { readonly set: unknown };

type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function own(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

function diffFields(before: Fields, after: Fields): Patch | undefined {
  const changes: [string, Patch | null][] = [];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const value = own(after, key);
    const patch = diff(own(before, key), value);
    if (patch) changes.push([key, value === undefined ? null : patch]);
  }
  return changes.length > 0 ? { fields: Object.fromEntries(changes) } : undefined;
}

/** Items with an id are followed as they move. Others are compared by position. */
function diffItems(before: readonly unknown[], after: readonly unknown[]): Patch | undefined {
  const keyOf = (item: unknown, index: number): unknown =>
    isFields(item) && typeof item.id === 'string' ? item.id : index;
  const unused = new Map(before.map((item, index) => [keyOf(item, index), index]));
  const items: Item[] = [];
  let same = before.length === after.length;
  for (const [index, item] of after.entries()) {
    const from = unused.get(keyOf(item, index));
    unused.delete(keyOf(item, index));
    const patch = from === undefined ? undefined : diff(before[from], item);
    const last = items.at(-1);
    same &&= from === index && !patch;
    if (from === undefined || (patch && 'set' in patch)) items.push({ set: item });
    else if (patch) items.push({ from, patch });
    else if (last && 'count' in last && last.from + last.count === from) {
      items[items.length - 1] = { from: last.from, count: last.count + 1 };
    } else items.push({ from, count: 1 });
  }
  if (same) return undefined;
  // A list of points that has moved is shorter written out.
  return items.length > 1 && Array.isArray(after[0]) && !items.some((item) => 'count' in item)
    ? { set: after }
    : { items };
}

/** Undefined if the two are equal. It is quick where they share structure. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return diffItems(before, after);
  return isFields(before) && isFields(after) ? diffFields(before, after) : { set: after };
}

function misfit(): Error {
  return new Error('A patch does not fit what it is applied to.');
}

function patchFields(before: Fields, changes: Fields): Fields {
  const fields = new Map(Object.entries(before));
  for (const [key, patch] of Object.entries(changes)) {
    if (patch === null) fields.delete(key);
    else fields.set(key, applyPatch(fields.get(key), patch));
  }
  return Object.fromEntries(fields);
}

/** No old item may be taken twice, so a small patch cannot make a huge document. */
function patchItems(before: readonly unknown[], items: readonly unknown[]): unknown[] {
  const taken = new Uint8Array(before.length);
  const take = (index: number): unknown => {
    if (taken[index] !== 0) throw misfit();
    taken[index] = 1;
    return before[index];
  };
  const after: unknown[] = [];
  for (const item of items) {
    if (!isFields(item)) throw misfit();
    const from = Number(item.from);
    if ('set' in item) after.push(item.set);
    else if ('patch' in item) after.push(applyPatch(take(from), item.patch));
    else for (let index = 0; index < Number(item.count); index++) after.push(take(from + index));
  }
  return after;
}

/** The result shares with `before` whatever did not change. The patch may come from a file. */
export function applyPatch(before: unknown, patch: unknown): unknown {
  if (!isFields(patch)) throw misfit();
  if ('set' in patch) return patch.set;
  if (isFields(patch.fields) && isFields(before)) return patchFields(before, patch.fields);
  if (Array.isArray(patch.items) && Array.isArray(before)) return patchItems(before, patch.items);
  throw misfit();
}
