import type { Notices } from '@shared/base/notices';
import { LOCATION_REMOVED } from '@shared/files/output/losses';
import type { MetadataPolicy } from '@shared/files/output/options';
import { holdsLocation } from '../../formats/common/metadata/location';
import type { FileFacts } from '../../formats';
import type { EncodeRequest } from './request';

interface PolicyRequest extends Pick<EncodeRequest, 'options' | 'original'> {
  readonly replaces?: Pick<FileFacts, 'metadata'> | undefined;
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
  if (replaces && holdsLocation(replaces.metadata)) return 'keep';
  notices.include(LOCATION_REMOVED);
  return 'no-gps';
}
