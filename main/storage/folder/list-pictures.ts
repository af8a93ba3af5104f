import { readdir } from 'node:fs/promises';
import { extname, join, parse } from 'node:path';
import { SIDECAR_SUFFIX } from '@shared/files/folder/kept-document';
import { isNamedAsDocument, kindOfPath, READABLE_EXTENSIONS } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { fileError } from '../../system/disk/file-errors';

/** Enough for a card's DCIM/100CANON, or a year's folders of days. */
const MAX_DEPTH = 2;
const NATURAL = new Intl.Collator('en', { numeric: true });

export interface ListedPicture {
  /** Below the folder, with `/` between folders. */
  readonly name: string;
  readonly path: string;
  readonly isRaw: boolean;
  /** Such as IMG_1.CR2.xmp and IMG_1.xmp, whether or not they exist. */
  readonly longXmp: string;
  readonly shortXmp: string;
  /** Whether it had a sidecar or an XMP file when it was listed. */
  readonly accompanied: boolean;
  /** Of the pictures whose names differ only in their extensions, it is the first RAW or the only one. */
  readonly leadsItsName: boolean;
}

/** A project or a layered file keeps its edits itself. */
export function isListed(name: string): boolean {
  const extension = extname(name).slice(1).toLowerCase();
  return (
    !name.startsWith('.') &&
    READABLE_EXTENSIONS.includes(extension) &&
    kindOfPath(name) === 'flat' &&
    !isNamedAsDocument(name)
  );
}

function picturesAmong(folder: string, prefix: string, names: readonly string[]): ListedPicture[] {
  const present = new Set(names);
  const inAnyCase = new Set(names.map((name) => name.toLowerCase()));
  const xmpFor = (stem: string): string =>
    join(folder, present.has(`${stem}.XMP`) ? `${stem}.XMP` : `${stem}.xmp`);
  const namesakes = new Map<string, { name: string; isRaw: boolean }[]>();
  const pictures = names.filter(isListed).map((name) => {
    const { name: stem, ext } = parse(name);
    const extension = ext.slice(1).toLowerCase();
    const picture = { name, isRaw: FORMATS.raw.extensions.includes(extension) };
    const others = namesakes.get(stem.toLowerCase()) ?? [];
    namesakes.set(stem.toLowerCase(), others);
    others.push(picture);
    return { ...picture, stem, others };
  });
  return pictures.map(({ name, isRaw, stem, others }) => ({
    name: prefix + name,
    path: join(folder, name),
    isRaw,
    longXmp: xmpFor(name),
    shortXmp: xmpFor(stem),
    accompanied: [`${name}.xmp`, `${stem}.xmp`, name + SIDECAR_SUFFIX].some((other) =>
      inAnyCase.has(other.toLowerCase()),
    ),
    leadsItsName: others.length === 1 || others.find((other) => other.isRaw)?.name === name,
  }));
}

async function walk(folder: string, prefix: string, depth: number): Promise<ListedPicture[]> {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => NATURAL.compare(a.name, b.name));
  const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const own = picturesAmong(folder, prefix, files);
  if (own.length > 0 || depth === MAX_DEPTH) return own;
  const below: ListedPicture[][] = [];
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    below.push(await walk(join(folder, name), `${prefix}${name}/`, depth + 1).catch(() => []));
  }
  return below.flat();
}

/** By name, opening none. A folder with no pictures of its own gives those of the folders in it. */
export function listPictures(folder: string): Promise<ListedPicture[]> {
  return walk(folder, '', 0).catch((error: unknown) => {
    throw fileError(error, 'open', folder);
  });
}
