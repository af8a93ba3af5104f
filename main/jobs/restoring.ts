import { isRedacted } from '@shared/document/redactions';
import type { WritableFormat } from '@shared/files/formats/formats';
import type { Output } from './conversion';
import type { Input } from './open/input';

/**
 * Whether the output gets back what the input's Photoshop file held, so that reading it cost nothing.
 * Nobody knows what is in those bytes, so they stay out if the user asks to remove more than the
 * location, or has redacted any part.
 */
export function restoresOriginal(
  { document }: Input,
  { operations, options }: Output,
  format: WritableFormat | undefined,
): boolean {
  return (
    format?.name === 'psd' &&
    document?.remnant !== undefined &&
    !isRedacted(document) &&
    operations.length === 0 &&
    ['keep', 'no-gps'].includes(options.metadata ?? 'keep')
  );
}
