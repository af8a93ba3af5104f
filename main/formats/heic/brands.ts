import { peek, startsWith, type ByteSource } from '../common/bytes/byte-source';

const AVIF_BRANDS = ['avif', 'avis'];
const HEIC_BRANDS = ['heic', 'heix', 'heim', 'heis', 'hevc', 'hevx', 'mif1', 'msf1'];

export function heifFormat(source: ByteSource): 'avif' | 'heic' | undefined {
  const start = peek(source, 0, 256);
  if (!startsWith(start, 'ftyp', 4)) return undefined;
  const brands: string[] = start.toString('latin1', 8, start.readUInt32BE(0)).match(/.{4}/gs) ?? [];
  if (AVIF_BRANDS.some((brand) => brands.includes(brand))) return 'avif';
  return HEIC_BRANDS.some((brand) => brands.includes(brand)) ? 'heic' : undefined;
}
