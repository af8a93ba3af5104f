import { READABLE_FORMATS, type FileFormat } from '../../shared/files/formats/image-info';

export interface FileType {
  readonly title: string;
  readonly mimeType: string;
  readonly extensions: readonly string[];
}

const MIME_TYPES: Record<FileFormat, string> = {
  png: 'image/png',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  avif: 'image/avif',
  heic: 'image/heif',
  jxl: 'image/jxl',
  tiff: 'image/tiff',
  gif: 'image/gif',
  bmp: 'image/bmp',
  ico: 'image/vnd.microsoft.icon',
  svg: 'image/svg+xml',
  hdr: 'image/vnd.radiance',
  psd: 'image/vnd.adobe.photoshop',
  ora: 'image/openraster',
  lozenge: 'application/x-lozenge',
};

function fileType(format: FileFormat): FileType {
  return { ...READABLE_FORMATS[format], mimeType: MIME_TYPES[format] };
}

export const PROJECT_TYPE = fileType('lozenge');

/** Those that a Linux desktop does not know until it is told. */
export const UNCOMMON_TYPES = [PROJECT_TYPE, fileType('hdr')];

/** What Linux desktops may call .apng, .svgz and .hdr files in place of the types above. */
export const OTHER_MIME_TYPES = ['image/apng', 'image/svg+xml-compressed', 'image/x-hdr'];

/** What the desktop offers to open with Lozenge. */
export const FILE_TYPES = (Object.keys(MIME_TYPES) as FileFormat[]).map(fileType);
