import { readableExtensions } from '../../shared/files/formats/formats';
import { FORMATS } from '../../shared/files/formats/table';

/** A desktop that is told of a second program for PDFs may take it for their reader. */
const OFFERED = Object.values(FORMATS).filter(({ document }) => !document);

/** What the desktop offers to open with Lozenge. */
export const FILE_TYPES = OFFERED.map((format) => {
  const [mimeType, ...otherMimeTypes] = format.mediaTypes;
  const { title, uncommon, kind } = format;
  const extensions = readableExtensions(format);
  return { title, uncommon, mimeType, otherMimeTypes, extensions, isOwn: kind === 'project' };
});

export type FileType = (typeof FILE_TYPES)[number];
