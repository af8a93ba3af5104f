import { readFileSync, writeFileSync } from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';

/** The entries of an archive, read without the product's own code. */
export const entriesOf = (path) => unzipSync(readFileSync(path));

export const jsonIn = (path, name) => JSON.parse(Buffer.from(entriesOf(path)[name]).toString());

/** Copies an archive with some entries replaced by bytes, text or JSON, or removed by `undefined`. */
export function alteredCopy(from, to, changes) {
  const bytesOf = (value) =>
    value instanceof Uint8Array
      ? value
      : strToU8(typeof value === 'string' ? value : JSON.stringify(value));
  const entries = Object.entries({ ...entriesOf(from), ...changes })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, bytesOf(value)]);
  writeFileSync(to, zipSync(Object.fromEntries(entries), { level: 1 }));
  return to;
}

export const INVERTING_KERNEL = `// @name Negative
fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f(1 - color.rgb, color.a);
}
`;

/** It never ends for column 40, which the trial of the middle pixel does not see. */
export const HANGING_KERNEL = `fn pixel(at: vec2i) -> vec4f {
  var turns = 0.0;
  while at.x == 40 && source(at).a < 2 + turns { turns += 1; }
  return vec4f(turns, 0, 0, 1);
}`;
