import { readExif, writeExif, descriptivePart } from '../../common/metadata/exif';
import { updateIptc } from '../../common/metadata/iptc';
import { isKeptApart, RESOURCE, type Resource } from '../../common/metadata/photoshop-resources';
import { removePreviews } from '../../common/metadata/xmp';
import { packetOf, parseXmp } from '../../common/metadata/xmp-tree';
import { LINKED_FILES } from './linked-files';
import { padded, resourceOf, type Block } from './records';

const [EXIF, XMP] = [0x422, 0x424];
/** How PNG and JPEG files go on, at more length than chance gives. */
const PICTURE_MARKS = ['\x89PNG\r\n', '\x10JFIF\0', 'Exif\0\0', '\xff\xdb\0\x43', '\xff\xdb\0\x84'];
/** Patterns, and what filters and video layers need. They go with the layers that use them. */
const SAMPLES = /^(?:Patt|Pat2|Pat3|F[EX]id|PxSD)$/;

function holdsPicture(data: Buffer): boolean {
  return PICTURE_MARKS.some((mark) => data.includes(mark, 0, 'latin1'));
}

/** Any program's picture of the document, or of a layer, would show what is edited away later. */
export function isPreview({ key, data }: Block): boolean {
  return !LINKED_FILES.test(key) && !SAMPLES.test(key) && holdsPicture(data);
}

/** These also go with the first picture, and are needed here for a file that has none. */
function description({ id, data }: Resource): Buffer | undefined {
  if (id === RESOURCE.iptc) return updateIptc(data, true);
  const exif = id === EXIF && readExif(data);
  if (exif) return writeExif({ ...exif, root: descriptivePart(exif.root) });
  const xmp = id === XMP && parseXmp(data.toString());
  if (!xmp) return undefined;
  removePreviews(xmp);
  return Buffer.from(packetOf(xmp));
}

export function withoutPreviews(resources: readonly Resource[]): Buffer[] {
  return resources.flatMap((resource) => {
    if (!isKeptApart(resource)) return holdsPicture(resource.data) ? [] : padded(resource.bytes, 2);
    const data = description(resource);
    return data ? resourceOf(resource.id, data) : [];
  });
}
