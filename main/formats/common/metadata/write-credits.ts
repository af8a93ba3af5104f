import type { Element } from '@xmldom/xmldom';
import type { Notices } from '@shared/base/notices';
import type { Carrier } from '@shared/files/formats/declaration';
import type { Credits } from '@shared/files/output/credits';
import { TYPE } from '../directories/fields';
import { CREDIT_FACTS, valuesOf, type Fact } from './credits';
import { readExif, type Exif } from './exif';
import { withDatasets } from './iptc';
import type { Metadata, PngExtra } from './metadata';
import { DAMAGED_XMP, type Revised } from './revise';
import { addDescription, addProperty, emptyXmp, isElement, isSimple, parseXmp } from './xmp-tree';
import { propertiesIn, propertyNamed, removeProperty, valueOf, type XmpName } from './xmp-tree';

type Credit = keyof Credits;
type Described = Pick<Revised, 'exif' | 'xmp' | 'iptc' | 'pngExtras'>;

/** Where else programs keep each. Left there, the old value would contradict the new one. */
const TWINS: Readonly<Partial<Record<Credit, { tiff: string; windows?: number }>>> = {
  creator: { tiff: 'Artist', windows: 0x9c9d },
  copyright: { tiff: 'Copyright' },
  caption: { tiff: 'ImageDescription' },
};

function valuesIn(fact: Fact, { exif, xmp, iptc, pngExtras }: Described): string[] {
  const property = typeof xmp === 'object' ? propertyNamed(xmp, fact) : undefined;
  const items =
    property && isElement(property) && !isSimple(property) ? propertiesIn(property) : [property];
  const inXmp = items.flatMap((item) => (item && valueOf(item)) || []);
  if (inXmp.length === 0) return valuesOf(fact, { exif: exif?.root, iptc, pngExtras });
  // The others are translations.
  return fact.array === 'Alt' ? inXmp.slice(0, 1) : inXmp;
}

/** Who made the picture and who owns it, wherever the file says so. */
export function ownershipOf({ exif, xmp, iptc, pngExtras = [] }: Metadata): Credits {
  const described = { exif: readExif(exif), xmp: xmp && parseXmp(xmp), iptc, pngExtras };
  const found = (['creator', 'copyright'] as const).map(
    (name) => [name, valuesIn(CREDIT_FACTS[name], described)] as const,
  );
  return Object.fromEntries(found.filter(([, { length }]) => length > 0));
}

interface Change {
  readonly fact: Fact;
  readonly values: readonly string[];
  readonly twin: (typeof TWINS)[Credit];
}

function changeXmp(root: Element, changes: readonly Change[]): Element {
  const removeAll = (name: XmpName): void => {
    for (let old; (old = propertyNamed(root, name));) removeProperty(old);
  };
  const description = addDescription(root);
  for (const { fact, values, twin } of changes) {
    removeAll(fact);
    if (twin) removeAll({ prefix: 'tiff', name: twin.tiff });
    addProperty(description, fact, values);
  }
  return root;
}

/** In UTF-8, as the Metadata Working Group advises. */
function changeExif(exif: Exif | undefined, changes: readonly Change[]): Exif | undefined {
  const root = new Map(exif?.root);
  for (const { fact, values, twin } of changes) {
    if (twin?.windows) root.delete(twin.windows);
    const bytes = Buffer.from(`${values.join('; ')}\0`);
    if (fact.exif) root.set(fact.exif, { type: TYPE.ascii, bytes });
  }
  return root.size > 0 ? { littleEndian: true, ...exif, root } : exif;
}

function isOutdated({ text }: PngExtra, changes: readonly Change[]): boolean {
  const keyword = text?.keyword.toLowerCase();
  return changes.some(({ fact, twin }) =>
    [fact.png, twin && `exif:${twin.tiff}`].some((name) => name && name.toLowerCase() === keyword),
  );
}

/**
 * With the credits in XMP, and in EXIF and IPTC if the format or the source has those. They take the
 * place of the source's, except that keywords join its own.
 */
export function withCredits<Whole extends Described>(
  described: Whole,
  credits: Credits,
  carrier: Carrier,
  losses: Notices,
): Whole {
  const changes = (Object.keys(credits) as Credit[]).map((name): Change => {
    const fact = CREDIT_FACTS[name];
    const own = name === 'keywords' ? valuesIn(fact, described) : [];
    return { fact, twin: TWINS[name], values: [...new Set([...own, ...(credits[name] ?? [])])] };
  });
  if (changes.length === 0) return described;
  const { exif, xmp, iptc, pngExtras } = described;
  if (typeof xmp === 'string') losses.add('metadata-dropped', DAMAGED_XMP);
  const datasets = new Map(changes.map(({ fact, values }) => [fact.iptc ?? 0, values]));
  return {
    ...described,
    xmp: changeXmp(typeof xmp === 'object' ? xmp : emptyXmp(), changes),
    exif: exif || carrier.exifBytes ? changeExif(exif, changes) : undefined,
    iptc: iptc || carrier.iptc ? withDatasets(iptc, datasets) : undefined,
    pngExtras: pngExtras.filter((extra) => !isOutdated(extra, changes)),
  };
}
