import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { cannot, type UserError } from '@shared/base/errors';
import { decodeText } from '../../formats/common/metadata/decode-text';
import { extensionServedBy, newRatingPacket } from '../../formats/common/metadata/rating';
import { ratingInXmp, withRating } from '../../formats/common/metadata/rating';
import { parseXmp } from '../../formats/common/metadata/xmp-tree';
import { writeTextAtomically } from '../../system/disk/atomic-write';
import { fileError } from '../../system/disk/file-errors';
import type { ListedPicture } from './list-pictures';
import { isAbsence, type Companion, type Shelf } from './shelf';

const MAX_BYTES = 2 ** 26;

interface XmpFile {
  readonly path: string;
  readonly changed: number;
  /** Absent if it could not be read. */
  readonly text?: string;
  readonly root?: Element | undefined;
}

async function readXmp(path: string): Promise<XmpFile | undefined> {
  try {
    const status = await stat(path);
    if (!status.isFile() || status.size > MAX_BYTES) return { path, changed: 0 };
    const text = decodeText(await readFile(path));
    return { path, changed: status.mtimeMs, text, root: parseXmp(text) };
  } catch (error) {
    return isAbsence(error) ? undefined : { path, changed: 0 };
  }
}

function ratingOf({ path, longXmp, shortXmp }: ListedPicture): Companion {
  return { picture: path, kind: 'rating', beside: [longXmp, shortXmp] };
}

/** A RAW and its JPEG have the same short name, and the file with that name serves only one. */
async function sidecarsOf(picture: ListedPicture): Promise<{ own: XmpFile[]; fresh: string }> {
  const [long, short] = await Promise.all([readXmp(picture.longXmp), readXmp(picture.shortXmp)]);
  const served = short?.root && extensionServedBy(short.root);
  const ownsShort = served
    ? served === extname(picture.path).slice(1).toLowerCase()
    : picture.leadsItsName;
  const own = [long, ownsShort ? short : undefined].filter((file) => file !== undefined);
  // Lightroom reads only the short name, and only for RAW. Other programs read the long one.
  return { own, fresh: picture.isRaw && ownsShort ? picture.shortXmp : picture.longXmp };
}

async function writeBeside(picture: ListedPicture, rating: number): Promise<void> {
  const { own, fresh } = await sidecarsOf(picture);
  const extension = fresh === picture.shortXmp ? extname(picture.path).slice(1) : undefined;
  if (own.length === 0) return writeTextAtomically(fresh, newRatingPacket(rating, extension));
  for (const { path, text } of own) {
    const packet = text?.trim() === '' ? newRatingPacket(rating) : text && withRating(text, rating);
    if (!packet) throw cannot('write', path, 'damaged', 'what it holds cannot be read');
    await writeTextAtomically(path, packet);
  }
}

async function shelvedRating(picture: ListedPicture, shelf: Shelf): Promise<number | undefined> {
  const path = await shelf.find(ratingOf(picture));
  if (path === undefined) return undefined;
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw fileError(error, 'open', path);
  });
  const root = parseXmp(text);
  return root && ratingInXmp(root);
}

/** Gives the reason if it had to go on the shelf. The picture's own file is never written to. */
export function writeRating(
  picture: ListedPicture,
  rating: number,
  shelf: Shelf,
): Promise<UserError | undefined> {
  return shelf.keep(
    ratingOf(picture),
    () => writeBeside(picture, rating),
    (path) => writeTextAtomically(path, newRatingPacket(rating)),
  );
}

/** Puts a shelved rating beside its picture if it can. */
export async function unshelveRating(picture: ListedPicture, shelf: Shelf): Promise<void> {
  const rating = await shelvedRating(picture, shelf);
  if (rating === undefined) return;
  const leave = (): Promise<void> => Promise.resolve();
  await shelf.keep(ratingOf(picture), () => writeBeside(picture, rating), leave);
}

/** Where two programs have each left a sidecar, the later one counts. */
export async function readRating(
  picture: ListedPicture,
  shelf: Shelf,
): Promise<number | undefined> {
  const { own } = await sidecarsOf(picture);
  const beside = own
    .sort((a, b) => b.changed - a.changed)
    .map(({ root }) => root && ratingInXmp(root))
    .find((rating) => rating !== undefined);
  return (await shelvedRating(picture, shelf)) ?? beside;
}
