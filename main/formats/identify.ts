import { extname } from 'node:path';
import { READABLE_EXTENSIONS, type FormatName } from '@shared/files/formats/formats';
import { peek, type ByteSource } from './common/bytes/byte-source';
import { cameraRawName, rawNameOfExtension } from './camera-raw';
import { heifFormat } from './heic/boxes';
import { looksLikeSvg } from './svg/text';

export type Identity =
  | { readonly kind: 'image'; readonly format: FormatName }
  /** A picture that cannot be read, or a file named like one. `reason` follows "Cannot open X: ". */
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'other' };

function image(format: FormatName): Identity {
  return { kind: 'image', format };
}

function refused(title: string): Identity {
  return { kind: 'refused', reason: `it is ${title}, which is not supported` };
}

function refusedRaw(name: string): Identity {
  const reason = `it is a camera RAW file (${name}), which is not supported. Develop it to TIFF or JPEG first`;
  return { kind: 'refused', reason };
}

/** How files begin, in hexadecimal, with a dot for any digit. A new format needs a line here. */
const SIGNATURES: readonly (readonly [RegExp, Identity])[] = [
  [/^89504e470d0a1a0a/, image('png')],
  [/^ffd8ff/, image('jpeg')],
  [/^52494646.{8}57454250/, image('webp')],
  [/^474946383[79]61/, image('gif')],
  [/^(49492[ab]00|4d4d002[ab])/, image('tiff')],
  [/^424d.{24}(0c|10|28|34|38|40|6c|7c)000000/, image('bmp')],
  [/^00000100(?!00)..00.{8}0[01]00/, image('ico')],
  [/^233f(52414449414e4345|52474245)/, image('hdr')],
  [/^38425053/, image('psd')],
  [/^(ff0a|0000000c4a584c20)/, image('jxl')],
  [/^(ff4fff51|0000000c6a502020)/, refused('a JPEG 2000 picture')],
  [/^50(3[1-7]|46|66)0a/, refused('a Netpbm picture')],
  [/^716f6966/, refused('a QOI picture')],
  [/^444453207c000000/, refused('a DirectDraw texture')],
  [/^762f3101/, refused('an OpenEXR picture')],
  [/^67696d7020786366/, refused('a GIMP document')],
];

/** The content decides. The name matters only for camera RAW and for files that are no picture. */
export function identify(source: ByteSource, path: string): Identity {
  const extension = extname(path).slice(1).toLowerCase();
  const raw = cameraRawName(source, extension);
  if (raw) return refusedRaw(raw);
  const start = peek(source, 0, 32).toString('hex');
  if (extension === 'lozenge') return image('lozenge');
  if (extension === 'ora' && start.startsWith('504b')) return image('ora');
  const [, known] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
  if (known) return known;
  const format = heifFormat(source) ?? (looksLikeSvg(source) ? 'svg' : undefined);
  if (format) return image(format);

  const rawByName = rawNameOfExtension(extension);
  if (rawByName) return refusedRaw(rawByName);
  if (!READABLE_EXTENSIONS.includes(extension)) return { kind: 'other' };
  const reason = `the file is damaged, or is not the ${extension.toUpperCase()} picture that its name suggests`;
  return { kind: 'refused', reason: source.size === 0 ? 'the file is empty' : reason };
}
