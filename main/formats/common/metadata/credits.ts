import type { Element } from '@xmldom/xmldom';
import type { Credits } from '@shared/files/output/credits';
import type { PngExtra } from './metadata';
import { fieldOf, TAG, type Directory } from '../directories/fields';
import { decodeText } from './decode-text';
import { datasetsOf, FRAMING_DATASETS } from './iptc';
import { addDescription, addProperty, propertyNamed, removeProperty, valueOf } from './xmp-tree';
import type { ArrayKind, XmpName } from './xmp-tree';

/** A property of XMP, and where the older kinds of metadata keep the same fact. */
export interface Fact extends XmpName {
  readonly array?: ArrayKind;
  readonly exif?: number;
  readonly iptc?: number;
  /** For a date, the dataset with its time. */
  readonly iptcTime?: number;
  readonly png?: string;
}

/** Metadata that the output has no place of its own for. */
export interface Homeless {
  readonly exif?: Directory | undefined;
  readonly iptc?: Uint8Array | undefined;
  readonly pngExtras?: readonly PngExtra[] | undefined;
  readonly comments?: readonly Uint8Array[] | undefined;
}

export const COMMENT_KEYWORD = 'Comment';

const photoshop = (name: string, iptc: number): Fact => ({ prefix: 'photoshop', name, iptc });
/** Those that a user can write. */
export const CREDIT_FACTS: Readonly<Record<keyof Credits, Fact>> = {
  creator: {
    prefix: 'dc',
    name: 'creator',
    array: 'Seq',
    exif: TAG.artist,
    iptc: 0x250,
    png: 'Author',
  },
  copyright: {
    prefix: 'dc',
    name: 'rights',
    array: 'Alt',
    exif: TAG.copyright,
    iptc: 0x274,
    png: 'Copyright',
  },
  caption: {
    prefix: 'dc',
    name: 'description',
    array: 'Alt',
    exif: TAG.description,
    iptc: 0x278,
    png: 'Description',
  },
  keywords: { prefix: 'dc', name: 'subject', array: 'Bag', iptc: 0x219 },
};
const FACTS: readonly Fact[] = [
  ...Object.values(CREDIT_FACTS),
  { prefix: 'dc', name: 'title', array: 'Alt', iptc: 0x205, png: 'Title' },
  { prefix: 'exif', name: 'UserComment', array: 'Alt', png: COMMENT_KEYWORD },
  { prefix: 'xmp', name: 'CreatorTool', iptc: 0x241, png: 'Software' },
  { prefix: 'xmp', name: 'CreateDate', iptc: 0x23e, iptcTime: 0x23f, png: 'Creation Time' },
  { ...photoshop('DateCreated', 0x237), iptcTime: 0x23c },
  { ...photoshop('SupplementalCategories', 0x214), array: 'Bag' },
  photoshop('Urgency', 0x20a),
  photoshop('Category', 0x20f),
  photoshop('Instructions', 0x228),
  photoshop('AuthorsPosition', 0x255),
  photoshop('City', 0x25a),
  photoshop('State', 0x25f),
  photoshop('Country', 0x265),
  photoshop('TransmissionReference', 0x267),
  photoshop('Headline', 0x269),
  photoshop('Credit', 0x26e),
  photoshop('Source', 0x273),
  photoshop('CaptionWriter', 0x27a),
  { prefix: 'Iptc4xmpCore', name: 'Location', iptc: 0x25c },
  { prefix: 'Iptc4xmpCore', name: 'CountryCode', iptc: 0x264 },
];
const DATE =
  /^(\d{4})[-:]?(\d\d)[-:]?(\d\d)(?:[ T](\d\d):?(\d\d):?(\d\d)(?:(Z)|([-+]\d\d):?(\d\d))?)?$/;

function isoDate(text: string): string | undefined {
  const [, year, month, day, hour, minute, second, utc = '', zone, zoneMinutes] =
    DATE.exec(text) ?? [];
  const time = hour ? `T${hour}:${minute}:${second}${zone ? `${zone}:${zoneMinutes}` : utc}` : '';
  if (year) return `${year}-${month}-${day}${time}`;
  // PNG recommends the form that e-mail has.
  const moment = /GMT$|[-+]\d{4}$/.test(text) ? Date.parse(text) : NaN;
  return Number.isNaN(moment) ? undefined : new Date(moment).toISOString();
}

function isFor(fact: Fact, { text }: PngExtra): boolean {
  const named = text !== undefined && text.keyword.toLowerCase() === fact.png?.toLowerCase();
  return named && (!fact.iptcTime || isoDate(text.value.trim()) !== undefined);
}

/** From the first kind of metadata that has any. */
export function valuesOf(
  fact: Fact,
  { exif, iptc, pngExtras = [], comments = [] }: Homeless,
): string[] {
  const datasets = iptc ? datasetsOf(iptc) : [];
  const inIptc = (wanted: number | undefined): string[] =>
    datasets.filter(({ id }) => id === wanted).map(({ value }) => decodeText(value));
  const [time] = inIptc(fact.iptcTime);
  const field = fact.exif === undefined ? undefined : fieldOf(exif, fact.exif);
  const candidates = [
    inIptc(fact.iptc).map((value) => (time ? `${value} ${time}` : value)),
    // A zero parts the photographer's copyright from the editor's.
    field?.bytes
      .toString('latin1')
      .split('\0')
      .map((part) => decodeText(Buffer.from(part, 'latin1'))) ?? [],
    [
      ...pngExtras.filter((extra) => isFor(fact, extra)).map(({ text }) => text?.value ?? ''),
      ...(fact.png === COMMENT_KEYWORD ? comments.map(decodeText) : []),
    ],
  ];
  const tidy = (values: string[]): string[] =>
    values
      .map((value) => (fact.iptcTime ? (isoDate(value.trim()) ?? '') : value.trim()))
      .filter(Boolean);
  return candidates.map(tidy).find(({ length }) => length > 0) ?? [];
}

/** Whether there is anything for `addCredits` to add. */
export function hasCredits(homeless: Homeless): boolean {
  return FACTS.some((fact) => valuesOf(fact, homeless).length > 0);
}

/** Creator, copyright, caption and the like. What the XMP says already stands. */
export function addCredits(root: Element, homeless: Homeless): void {
  let description: Element | undefined;
  for (const fact of FACTS) {
    const [values, present] = [valuesOf(fact, homeless), propertyNamed(root, fact)];
    if (values.length === 0 || (present && valueOf(present) !== '')) continue;
    if (present) removeProperty(present);
    addProperty((description ??= addDescription(root)), fact, values);
  }
}

export function iptcFitsXmp(iptc: Uint8Array): boolean {
  return datasetsOf(iptc).every(
    ({ id, value }) =>
      FRAMING_DATASETS.includes(id) ||
      decodeText(value).trim() === '' ||
      FACTS.some((fact) => id === fact.iptc || id === fact.iptcTime),
  );
}

export function textFitsXmp(extra: PngExtra): boolean {
  return FACTS.some((fact) => isFor(fact, extra));
}
