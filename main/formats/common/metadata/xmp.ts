import type { Element } from '@xmldom/xmldom';
import type { Resolution } from '@shared/files/formats/image-info';
import type { Attachment } from './metadata';
import { decodeText } from './decode-text';
import type { PictureFacts } from './exif';
import { EXTENSION_POINTER } from './xmp-extended';
import { BASE64_JPEG } from './xmp-location';
import { addDescription, copyProperty, findProperties, isElement, isSimple } from './xmp-tree';
import { NAMESPACE, parseXmp, propertiesIn, propertyNamed, removeProperty } from './xmp-tree';
import { setValue, valueOf, type Property } from './xmp-tree';

const THUMBNAILS = /^(?:Thumbnails|PageInfo)$/;
const VIDEO_POINTERS = /^(?:MotionPhoto|MicroVideo)/;
/** Namespaces that point to what follows the picture in its file. */
const POINTER_NAMESPACES =
  /google\.com\/photos\/(?:1\.0\/container|dd)\/|hdr-gain-map|HDRGainMap|pixeldatainfo/;
/** Google's namespaces that hold an attachment themselves. */
const HOLDER_NAMESPACES: Readonly<Record<string, Attachment>> = {
  'http://ns.google.com/photos/1.0/depthmap/': 'depth map',
  'http://ns.google.com/photos/1.0/image/': 'other pictures',
  'http://ns.google.com/photos/1.0/audio/': 'sound',
};
/** TIFF's, EXIF's and Photoshop's descriptions of the picture itself. */
const PICTURE_NAMESPACES = /^http:\/\/ns\.adobe\.com\/(?:tiff|exif|photoshop)\/1\.0\/$/;

export function xmpText(bytes: Uint8Array | undefined): string | undefined {
  return (bytes && decodeText(bytes)) || undefined;
}

export function xmpDateTaken(xmp: string): string | undefined {
  const value = '(?:=["\']|>)(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)';
  return new RegExp(`:(?:DateTimeOriginal|DateCreated)${value}`).exec(xmp)?.[1];
}

export function attachmentsInXmp(xmp: string): Attachment[] {
  return Object.entries(HOLDER_NAMESPACES)
    .filter(([namespace]) => xmp.includes(namespace) && /:Data\s*[=>]/.test(xmp))
    .map(([, attachment]) => attachment);
}

function removeAll(root: Element, test: (name: string, property: Property) => boolean): void {
  findProperties(root, (found) => test(found.localName ?? '', found)).forEach(removeProperty);
}

/** Makes one packet of the two. False if the extension is damaged. */
export function mergeExtension(root: Element, extendedXmp: string | undefined): boolean {
  const pointer = propertyNamed(root, EXTENSION_POINTER);
  if (pointer) removeProperty(pointer);
  const extension = extendedXmp && parseXmp(extendedXmp);
  if (!extension) return !extendedXmp;
  const description = addDescription(root);
  for (const property of propertiesIn(extension)) copyProperty(property, description);
  return true;
}

export function removeThumbnails(root: Element): void {
  removeAll(
    root,
    (name, { namespaceURI }) => namespaceURI === NAMESPACE.xmp && THUMBNAILS.test(name),
  );
}

/** Pictures, and Photoshop's list of what its text layers say. They would show what was edited away. */
export function removePreviews(root: Element): void {
  removeThumbnails(root);
  removeAll(
    root,
    (name, found) =>
      name === 'TextLayers' ||
      Object.hasOwn(HOLDER_NAMESPACES, found.namespaceURI ?? '') ||
      (isSimple(found) && valueOf(found).startsWith(BASE64_JPEG)),
  );
}

export function removeVideoPointers(root: Element): void {
  const isVideo = (item: Property): boolean =>
    isElement(item) &&
    findProperties(item, ({ localName }) => localName === 'Mime').some((mime) =>
      valueOf(mime).startsWith('video/'),
    );
  removeAll(root, (name, found) => VIDEO_POINTERS.test(name) || (name === 'li' && isVideo(found)));
}

function removePointers(root: Element): void {
  removeAll(
    root,
    (name, { namespaceURI }) =>
      VIDEO_POINTERS.test(name) || POINTER_NAMESPACES.test(namespaceURI ?? ''),
  );
}

function pictureProperties(root: Element): Property[] {
  return propertiesIn(root).filter(({ namespaceURI }) =>
    PICTURE_NAMESPACES.test(namespaceURI ?? ''),
  );
}

/** Changes those that the packet has, and adds none. */
function setPictureValues(root: Element, values: Readonly<Record<string, number | string>>): void {
  for (const property of pictureProperties(root)) {
    const name = property.localName ?? '';
    if (Object.hasOwn(values, name)) setValue(property, String(values[name]));
  }
}

export function setResolution(root: Element, { x, y }: Resolution): void {
  const ratio = (value: number): string => `${Math.round(value * 1000)}/1000`;
  setPictureValues(root, { XResolution: ratio(x), YResolution: ratio(y), ResolutionUnit: 2 });
}

/** For a picture that is encoded again. */
export function updateXmp(root: Element, facts: PictureFacts): void {
  removePreviews(root);
  removePointers(root);
  const { width, height, orientation, resolution, newSpace } = facts;
  setPictureValues(root, {
    ...{ Orientation: orientation, ImageWidth: width, ImageLength: height, ImageHeight: height },
    ...{ PixelXDimension: width, PixelYDimension: height },
  });
  if (resolution) setResolution(root, resolution);
  for (const property of newSpace ? pictureProperties(root) : []) {
    if (['ICCProfile', 'ColorMode', 'ColorSpace'].includes(property.localName ?? ''))
      removeProperty(property);
  }
}
