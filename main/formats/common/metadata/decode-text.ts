import { decodeText as decodeSavedText } from '@shared/base/strings/decode-text';
import { bufferOf } from '../bytes/byte-source';

/** Metadata is padded with zeros, and XMP in UTF-16 has no mark but its opening bracket. */
export function decodeText(data: Uint8Array): string {
  const [, little, big] =
    /^(3c00)(?!0000)|^(003c)/.exec(bufferOf(data).toString('hex', 0, 4)) ?? [];
  const text =
    (little ?? big)
      ? new TextDecoder(little ? 'utf-16le' : 'utf-16be').decode(data)
      : decodeSavedText(data);
  return text.replaceAll('\0', '');
}
