import { gunzipSync } from 'node:zlib';
import { startsWith } from '../common/bytes/byte-source';
import { withLocationBlanked } from '../common/metadata/blank-location';
import type { FileCleaner } from '../common/metadata/file-cleaner';

const MAX_BYTES = 2 ** 28;
/** Editors break the lines of a picture, with entities or without. */
const EMBEDDED = /(?<=;base64,)([^"')]+)/;
const LINE_BREAKS = /&#x?\w+;|%0[AD]|%20/gi;

function textOf(svg: Buffer): Buffer | undefined {
  try {
    return startsWith(svg, '\x1f\x8b') ? gunzipSync(svg, { maxOutputLength: MAX_BYTES }) : svg;
  } catch {
    return undefined;
  }
}

/** A location may be in the drawing's XMP, or in a picture that it embeds. */
export async function cleanEmbeddedSvg(
  svg: Buffer,
  inner: FileCleaner,
): Promise<Buffer | undefined> {
  const text = textOf(svg);
  if (!text || text.length > MAX_BYTES) return undefined;
  const blanked = withLocationBlanked(text);
  const parts = blanked.toString('latin1').split(EMBEDDED);
  let changed = blanked !== text;
  for (let index = 1; index < parts.length; index += 2) {
    const picture = Buffer.from(parts[index]?.replace(LINE_BREAKS, '') ?? '', 'base64');
    const clean = await inner(picture);
    if (!clean) return undefined;
    if (clean !== picture) [parts[index], changed] = [clean.toString('base64'), true];
  }
  return changed ? Buffer.from(parts.join(''), 'latin1') : svg;
}
