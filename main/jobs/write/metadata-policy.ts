import type { Notices } from '@shared/base/notices';
import { LOCATION_REMOVED } from '@shared/files/output/losses';
import type { MetadataPolicy } from '@shared/files/output/options';
import { holdsLocation } from '../../formats/common/metadata/location';
import type { FileFacts } from '../../formats';
import type { EncodeRequest } from './request';

export interface PolicyRequest extends Pick<EncodeRequest, 'options' | 'original'> {
  readonly replaces?: (Pick<FileFacts, 'metadata'> & { readonly isInput?: true }) | undefined;
}

/** Whether a location may go into the file, wherever in the source it is. */
export function allowsLocation({ options: { metadata: asked }, replaces }: PolicyRequest): boolean {
  if (asked) return asked === 'keep';
  return replaces !== undefined && (replaces.isInput ?? holdsLocation(replaces.metadata));
}

/**
 * By default a location goes only into a file that has it already. A source with none is kept
 * whole, since removing one costs more than the location itself.
 */
export function metadataPolicy(
  { options, original, replaces }: PolicyRequest,
  notices: Notices,
): MetadataPolicy {
  const { metadata: asked } = options;
  if (asked && asked !== 'no-gps') return asked;
  if (!original || !holdsLocation(original.metadata)) return 'keep';
  if (asked) return asked;
  if (allowsLocation({ options, original, replaces })) return 'keep';
  notices.include(LOCATION_REMOVED);
  return 'no-gps';
}
