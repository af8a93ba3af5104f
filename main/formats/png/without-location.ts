import { Notices } from '@shared/base/notices';
import { memoryBytes } from '../common/bytes/byte-source';
import { readExif } from '../common/metadata/exif';
import { withoutLocation } from '../common/metadata/exif-location';
import { updateIptc } from '../common/metadata/iptc';
import { extraHoldsLocation, holdsLocation } from '../common/metadata/location';
import { allowedXmp } from '../common/metadata/revise';
import { packetOf } from '../common/metadata/xmp-tree';
import { pngChunks, type PngChunk } from './chunks';
import { metadataFromPng } from './read-metadata';
import { metadataChunks } from './write-metadata';

/** Those that hold the picture, or say how it is shown. */
const OF_PICTURE = /^(?:PLTE|IDAT|IEND|tRNS|[af]cTL|fdAT|iCCP|cICP|sRGB|cHRM|gAMA|sBIT|bKGD|pHYs)$/;

/** The same compressed picture. */
export function cleanEmbeddedPng(png: Buffer): Buffer {
  const source = memoryBytes(png);
  const chunks = [...pngChunks(source)];
  const metadata = metadataFromPng(source, chunks);
  if (!holdsLocation(metadata)) return png;
  const exif = readExif(metadata.exif);
  const xmp = allowedXmp(metadata, false, new Notices());
  const bytesOf = ({ start, end }: PngChunk): Buffer => png.subarray(start, end);
  return Buffer.concat([
    png.subarray(0, chunks[0]?.end),
    ...metadataChunks({
      exif: exif && { ...exif, root: withoutLocation(exif.root) },
      xmp: typeof xmp === 'object' ? packetOf(xmp) : undefined,
      iptc: metadata.iptc && updateIptc(metadata.iptc, false),
      pngExtras: metadata.pngExtras?.filter(
        (extra) => extra.text?.keyword !== 'exif:MakerNote' && !extraHoldsLocation(extra),
      ),
    }),
    ...chunks.filter(({ type }) => OF_PICTURE.test(type)).map(bytesOf),
  ]);
}
