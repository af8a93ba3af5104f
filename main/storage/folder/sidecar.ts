import { z } from 'zod';
import type { Document } from '@shared/document/document';
import { assetsUsedBy } from '@shared/document/references';
import { ORIGINAL } from '@shared/files/folder/kept-document';
import { likenessSchema, type Likeness } from '@shared/files/folder/likeness';
import { damaged, DecodeError } from '../../formats/common/bytes/decode-error';
import { withZip } from '../../formats/common/bytes/zip-reader';
import { writeZip, type ZipEntry } from '../../formats/common/bytes/zip-writer';
import { writeAtomically } from '../../system/disk/atomic-write';
import type { AssetStore } from '../asset-store';
import { currentVersion, migrationFrom } from '../migrations';
import { assetEntry, checkContents, ENTRIES, MIGRATIONS } from '../project/contents';
import { NO_HISTORY, readJson, unpackAsset } from '../project/read-project';
import { checkReadable } from '../project/write-project';

const MEDIA_TYPE = 'application/x-lozenge-edits';

const manifestSchema = z.object({
  version: z.unknown(),
  original: likenessSchema.optional().catch(undefined),
});

/** A project without its history or its picture, which its document calls `ORIGINAL`. */
export interface Sidecar {
  readonly document: Document;
  readonly original: Likeness;
}

/** Puts the other files that the document uses in the store, if there is one. */
export function readSidecar(
  path: string,
  store?: AssetStore,
  signal?: AbortSignal,
): Promise<Sidecar> {
  return withZip(path, async (zip) => {
    const mediaType = zip.has(ENTRIES.mediaType) && (await zip.read(ENTRIES.mediaType, 1000));
    if (String(mediaType) !== MEDIA_TYPE)
      throw new DecodeError('it does not hold a picture’s edits');
    const manifest = manifestSchema.safeParse(await readJson(zip, ENTRIES.manifest)).data;
    const migrate = migrationFrom(manifest?.version, MIGRATIONS);
    if (!manifest?.original) throw damaged('it does not say which picture it is for');
    const stored = { document: await readJson(zip, ENTRIES.document), history: NO_HISTORY };
    const { history, assets } = checkContents(migrate(stored));
    for (const reference of assets.filter((asset) => asset !== ORIGINAL)) {
      if (store) await unpackAsset(zip, store, history.document, reference, signal);
    }
    return { document: history.document, original: manifest.original };
  });
}

/** The same edits always make the same bytes. `beforeReplacing` is as for `writeAtomically`. */
export async function writeSidecar(
  path: string,
  { document, original }: Sidecar,
  store: AssetStore,
  beforeReplacing?: () => Promise<void>,
): Promise<void> {
  const text = JSON.stringify(document);
  checkReadable(path, text, NO_HISTORY.label);
  const others = assetsUsedBy(document).filter((asset) => asset !== ORIGINAL);
  const files = new Map(others.map((asset) => [assetEntry(asset), store.pathOf(asset)]));
  const manifest = { version: currentVersion(MIGRATIONS), original };
  const entries: ZipEntry[] = [
    { name: ENTRIES.mediaType, bytes: Buffer.from(MEDIA_TYPE) },
    { name: ENTRIES.manifest, text: JSON.stringify(manifest) },
    { name: ENTRIES.document, text },
    ...[...files].map(([name, file]) => ({ name, file })),
  ];
  const write = (temporary: string): Promise<void> => writeZip(temporary, entries);
  await writeAtomically(path, write, { overwrite: true, beforeReplacing });
}
