/** Of plain data once it is JSON, counted as the reader of a project counts. */
interface JsonSize {
  readonly bytes: number;
  readonly values: number;
  readonly depth: number;
}

/** A point of a path is quicker to measure again than to look up. */
const LEAST_VALUES_REMEMBERED = 8;

const sizes = new WeakMap<object, JsonSize>();

function bytesOf(value: unknown): number {
  if (typeof value !== 'string') return String(value).length;
  const text = JSON.stringify(value);
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** The data must not change afterwards. What it shares with earlier data is not measured again. */
export function jsonSizeOf(data: object): JsonSize {
  const known = sizes.get(data);
  if (known) return known;
  let [bytes, values, depth, members] = [1, 0, 0, 0];
  const add = (member: unknown): void => {
    members++;
    if (typeof member !== 'object' || member === null) return void (bytes += bytesOf(member));
    const inner = jsonSizeOf(member);
    bytes += inner.bytes;
    values += inner.values;
    depth = Math.max(depth, inner.depth);
  };
  if (Array.isArray(data)) data.forEach(add);
  else {
    for (const [key, member] of Object.entries(data)) {
      if (member === undefined) continue;
      bytes += bytesOf(key) + 1;
      add(member);
    }
  }
  // Each member is followed by a comma or by the closing bracket.
  const marks = Math.max(members, 1);
  const size = { bytes: bytes + marks, values: values + marks, depth: depth + 1 };
  if (size.values >= LEAST_VALUES_REMEMBERED) sizes.set(data, size);
  return size;
}
