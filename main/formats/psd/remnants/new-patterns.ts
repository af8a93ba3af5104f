import { blockOf, Cursor, padded, sized, type Block, type LayerRecord } from './records';
import { KEYS } from './remnant';

const PATTERNS = /^Pat[t23]$/;
/** After a pattern's version, colour mode and size. */
const NAME_AT = 12;

/** The file's old blocks, with those of the `fresh` patterns that effects now use and they lack. */
export function withNewPatterns(
  old: readonly Block[],
  fresh: readonly Block[],
  records: readonly LayerRecord[],
): readonly Block[] {
  const effects = records.flatMap(({ blocks }) =>
    blocks.filter(({ key }) => KEYS.effects.test(key)),
  );
  const cursor = new Cursor(blockOf({ blocks: fresh }, PATTERNS)?.data ?? Buffer.alloc(0));
  const added: Buffer[] = [];
  while (cursor.rest.length > NAME_AT) {
    const pattern = cursor.sized();
    cursor.take(Math.min(-pattern.length & 3, cursor.rest.length));
    const idAt = NAME_AT + 4 + pattern.readUInt32BE(NAME_AT) * 2;
    const id = pattern.toString('latin1', idAt + 1, idAt + 1 + pattern.readUInt8(idAt));
    const isUsed = effects.some(({ data }) => data.includes(Buffer.from(id, 'utf16le').swap16()));
    const isThere = old.some(({ key, data }) => PATTERNS.test(key) && data.includes(id));
    if (isUsed && !isThere) added.push(padded(sized(pattern), 4));
  }
  if (added.length === 0) return old;
  const list = blockOf({ blocks: old }, /^Patt$/);
  const data = Buffer.concat([padded(list?.data ?? Buffer.alloc(0), 4), ...added]);
  return [{ key: 'Patt', data }, ...old.filter((block) => block !== list)];
}
