import type { Notices } from '@shared/base/notices';
import { FORMATS } from '@shared/files/formats/table';
import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import { exifWithin, xmpForJpeg, type Additions } from '../common/codec/output-metadata';
import {
  orientationOf,
  readExif,
  resolutionFields,
  withoutPictures,
} from '../common/metadata/exif';
import {
  isKeptApart,
  joinResources,
  PHOTOSHOP_PREFIX,
} from '../common/metadata/photoshop-resources';
import { RESOURCE, resourcesIn } from '../common/metadata/photoshop-resources';
import { allowedXmp, DAMAGED_EXIF } from '../common/metadata/revise';
import { amendExif } from '../common/metadata/amend-exif';
import { withCredits } from '../common/metadata/write-credits';
import { setResolution } from '../common/metadata/xmp';
import { packetOf } from '../common/metadata/xmp-tree';
import { uprightResolution } from '../common/rasters/orientation';
import { segmentsBeforeScan } from './mpf';
import { metadataFromJpeg } from './read-metadata';
import { endOfJpeg, JFIF_PREFIX, MARKER, readJpegHead, segmentBytes, XMP_PREFIX } from './segments';
import type { Segment } from './segments';
import { jpegStart } from './write-metadata';
import { EXTENDED_XMP_PREFIX } from './xmp-segments';

const REWRITTEN = [JFIF_PREFIX, 'Exif\0', XMP_PREFIX, EXTENDED_XMP_PREFIX, PHOTOSHOP_PREFIX];

function isOfKind({ marker, data }: Segment, ...prefixes: string[]): boolean {
  const described = marker >= MARKER.jfif && marker <= MARKER.lastApplication;
  return described && prefixes.some((prefix) => startsWith(data, prefix));
}

/** The same file, with its compressed picture and all that follows that, and with more metadata. */
export function jpegWithAdditions(jpeg: Buffer, additions: Additions, losses: Notices): Buffer {
  const source = memoryBytes(jpeg);
  const head = readJpegHead(source);
  const { segments, scanStart } = head;
  const metadata = metadataFromJpeg(source, head);
  const own = readExif(metadata.exif);
  if (metadata.exif && !own) losses.add('metadata-dropped', DAMAGED_EXIF);
  // Turning the two values back is the same as turning them upright.
  const resolution = uprightResolution(additions.resolution, orientationOf(own?.root));
  const root = new Map([...(own?.root ?? []), ...resolutionFields(resolution)]);
  const { carries } = FORMATS.jpeg;
  const described = {
    exif: root.size > 0 ? { littleEndian: true, ...own, root } : undefined,
    xmp: allowedXmp(metadata, true, losses),
    iptc: metadata.iptc,
    pngExtras: [],
  };
  const { exif, xmp, iptc } = withCredits(described, additions.credits, carries, losses);
  if (resolution && typeof xmp === 'object') setResolution(xmp, resolution);
  const resources = resourcesIn(metadata.photoshop).filter(
    (one) => !isKeptApart(one) && !(resolution && one.id === RESOURCE.resolution),
  );

  const room = carries.exifBytes ?? 0;
  const block = metadata.exif && own && exif && amendExif(metadata.exif, own, exif.root);
  const amended = block && block.length <= room ? block : undefined;
  const rebuilt = exif && !amended ? { ...exif, root: withoutPictures(exif.root) } : undefined;

  // A JFIF segment declares YCbCr, so one must not be added to a file that has none.
  const jfif = segments.filter((one) => isOfKind(one, JFIF_PREFIX)).slice(0, 1);
  const [start = Buffer.of(), ...rest] = jpegStart(
    {
      exif: amended ?? (rebuilt && exifWithin(room, rebuilt, losses)),
      ...xmpForJpeg(typeof xmp === 'object' ? packetOf(xmp) : xmp, losses),
      ...{ iptc, resolution, photoshop: joinResources(resources) },
    },
    resolution !== undefined && jfif.length > 0,
  );
  const front = [start, ...(resolution ? [] : jfif.map(segmentBytes)), ...rest];
  const kept = segments.filter((one) => !isOfKind(one, ...REWRITTEN));
  const scanLength = endOfJpeg(jpeg, scanStart) - scanStart;
  return Buffer.concat([
    ...segmentsBeforeScan(front, kept, { jpeg, scanStart, scanLength }),
    jpeg.subarray(scanStart),
  ]);
}
