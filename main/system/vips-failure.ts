import { messageOf } from '@shared/base/errors';

/** What libvips, sharp or a codec under them meant. Their wording is matched only here. */
export interface VipsFailure {
  readonly kind: (typeof KINDS | typeof JPEG_KINDS)[number][0] | 'unknown-compression' | 'other';
  /** The library's own words for the fault, or the name of the compression. It may be empty. */
  readonly detail: string;
}

/** What sharp says when an encoder that was ending cleared the message. */
const LOST_MESSAGE = /^(Unknown error|Warning treated as error)/;

const KINDS = [
  ['truncated', /premature end of (input|JPEG)|truncated|end of stream|not enough data/i],
  ['disk-full', /No space left|write error/i],
  ['too-large', /too big|too large|pixel limit/],
] as const;

/** Warnings of libjpeg. After `lost-data`, part of the picture is made up. */
const JPEG_KINDS = [
  ['lost-data', /premature end|bad \w+ code|instead of RST/i],
  ['surplus-at-end', /extraneous bytes before marker 0xd9/],
] as const;

export function isMessageLost(error: unknown): boolean {
  return LOST_MESSAGE.test(messageOf(error));
}

export function readVipsFailure(error: unknown): VipsFailure {
  const message = messageOf(error);
  const lines = message.replace(/^Input \w+ has corrupt header: */, '').split('\n');
  const line = lines.find((text) => !text.includes('bad seek') && !LOST_MESSAGE.test(text)) ?? '';
  const detail = line.replace(/^\w+: /, '').replace(/[.\s]+$/, '');
  const known =
    KINDS.find(([, wording]) => wording.test(message)) ??
    JPEG_KINDS.find(([, wording]) => wording.test(detail));
  if (known) return { kind: known[0], detail };
  const scheme = /([^:\s][^:\n]*) compression support is not configured/.exec(message)?.[1];
  return scheme ? { kind: 'unknown-compression', detail: scheme } : { kind: 'other', detail };
}
