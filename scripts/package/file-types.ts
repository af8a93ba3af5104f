import { readableExtensions } from '../../shared/files/formats/formats';
import { FORMATS } from '../../shared/files/formats/table';

/** What the desktop offers to open with Lozenge. */
export const FILE_TYPES = Object.values(FORMATS).map((format) => {
  const [mimeType, ...otherMimeTypes] = format.mediaTypes;
  const { title, uncommon, kind } = format;
  const extensions = readableExtensions(format);
  return { title, uncommon, mimeType, otherMimeTypes, extensions, isOwn: kind === 'project' };
});

export type FileType = (typeof FILE_TYPES)[number];
