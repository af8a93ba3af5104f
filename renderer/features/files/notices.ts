import { LOCATION_REMOVED } from '@shared/files/output/losses';

/** The writer's notices name its options as recipes do, and the window has other names for some. */
export function inWindowWords(notice: string): string {
  return notice === LOCATION_REMOVED
    ? 'The location (GPS) is left out of a copy. To keep it, export with Metadata set to “Keep all”.'
    : notice;
}
