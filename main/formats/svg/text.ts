import { constants, gunzipSync } from 'node:zlib';
import { errorCode } from '../../system/disk/file-errors';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import { damaged, DecodeError, truncated } from '../common/bytes/decode-error';

const SNIFFED_BYTES = 2 ** 14;
export const MAX_SVG_BYTES = 2 ** 27;

export function tooMuchText(): DecodeError {
  return new DecodeError(
    `the drawing has more than ${MAX_SVG_BYTES / 2 ** 20} MiB of text`,
    'too-large',
  );
}

function isCompressed(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function decodeText(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(
    bytes.toString('latin1', 0, 200),
  );
  try {
    return new TextDecoder(marked ?? declared?.[1]).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

/** The start of the text, which an .svgz file keeps compressed. */
function openingText(source: ByteSource): string {
  const start = peek(source, 0, SNIFFED_BYTES);
  if (!isCompressed(start)) return decodeText(start);
  try {
    return decodeText(gunzipSync(start.subarray(0, 2048), { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return '';
  }
}

/** Whether the first element is `svg`, which leaves out web pages that hold a drawing. */
export function looksLikeSvg(source: ByteSource): boolean {
  const text = openingText(source).slice(0, SNIFFED_BYTES).trimStart();
  const firstElement = /<(?:\w+:)?([A-Za-z]+)/.exec(text.replace(/<!--.*?(?:-->|$)/gs, ''));
  return text.startsWith('<') && firstElement?.[1] === 'svg';
}

export function svgText(source: ByteSource): string {
  if (source.size > MAX_SVG_BYTES) throw tooMuchText();
  const bytes = source.read(0, source.size);
  if (!isCompressed(bytes)) return decodeText(bytes);
  try {
    return decodeText(gunzipSync(bytes, { maxOutputLength: MAX_SVG_BYTES }));
  } catch (error) {
    if (error instanceof RangeError) throw tooMuchText();
    throw errorCode(error) === 'Z_BUF_ERROR' ? truncated() : damaged('it cannot be unpacked');
  }
}
