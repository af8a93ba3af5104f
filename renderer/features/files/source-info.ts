import type { Document } from '@shared/document/document';
import { originalSource } from '@shared/document/references';
import { formatForSource } from '@shared/files/formats/fallback-format';
import type { OutputFormat } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { ImageInfo } from '@shared/files/formats/image-info';
import { host } from '../../platform/bridge';

/** Undefined for a document that shows no file, such as a new one. */
export async function sourceInfo(document: Document): Promise<ImageInfo | undefined> {
  const reference = originalSource(document);
  return reference === undefined ? undefined : host.request('images.info', { reference });
}

export function usualFormat(info: ImageInfo | undefined): OutputFormat {
  return info ? formatForSource(info).format : FORMATS.png;
}
