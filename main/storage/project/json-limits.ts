import { formatBytes } from '@shared/base/strings/quantities';
import { PROJECT_LIMITS } from '@shared/document/project-limits';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_FIELDS, CLOSE_FIELDS] =
  Buffer.from('"\\,[]{}');

/** The limit that some JSON is past, as the end of a sentence. It looks before anything is parsed. */
export function excessOf(json: Uint8Array): string | undefined {
  const limits = PROJECT_LIMITS;
  if (json.length > limits.bytes) return `is larger than ${formatBytes(limits.bytes)}`;
  let [depth, values, inText] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inText = !inText;
    else if (inText) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_LIST || byte === CLOSE_FIELDS) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_FIELDS) {
      if (byte !== COMMA && ++depth > limits.depth) {
        return `is nested more than ${limits.depth} deep`;
      }
      if (++values > limits.values) return `holds more than ${limits.values / 1e6} million values`;
    }
  }
  return undefined;
}
