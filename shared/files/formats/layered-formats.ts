import { extensionOf } from '../../base/strings/extension';

/** The formats in which layers go to and from other programs. Each is named by its extension. */
export const LAYERED_FORMATS = {
  psd: { title: 'Photoshop', extensions: ['psd'] },
  ora: { title: 'OpenRaster', extensions: ['ora'] },
} as const;

export type LayeredFormatName = keyof typeof LAYERED_FORMATS;

export const LAYERED_FORMAT_NAMES = Object.keys(LAYERED_FORMATS) as LayeredFormatName[];

export function layeredFormatNamed(name: string | undefined): LayeredFormatName | undefined {
  return LAYERED_FORMAT_NAMES.find((known) => known === name?.replace(/^\./, '').toLowerCase());
}

export function layeredFormatOfPath(path: string): LayeredFormatName | undefined {
  return layeredFormatNamed(extensionOf(path));
}
