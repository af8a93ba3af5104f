import { writeFile } from 'node:fs/promises';
import type { Document } from '@shared/document/document';
import { originalSource } from '@shared/document/references';
import { PROJECT_LIMITS } from '@shared/document/project-limits';
import type { Size } from '@shared/base/geometry/rect';
import type { CheckedHistory } from '@shared/files/project/check-history';
import { FORMATS } from '@shared/files/formats/table';
import { damaged, DecodeError } from '../../formats/common/bytes/decode-error';
import type { AssetStore } from '../asset-store';
import { migrationFrom } from '../migrations';
import { withZip, type ZipReader } from '../../formats/common/bytes/zip-reader';
import { assetEntry, checkContents, ENTRIES, manifestSchema, MIGRATIONS } from './contents';
import { excessOf } from './json-limits';
import { neededStandIns, withStandIns } from './stand-ins';

interface Project extends CheckedHistory {
  readonly size: Size | undefined;
}

interface ProjectReading {
  /** What to unpack the assets of: every entry of the history, the present document, or its first source. */
  readonly extent: 'history' | 'document' | 'original';
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export const NO_HISTORY = { label: 'Open', undo: [], redo: [] };

export async function readJson(zip: ZipReader, name: string): Promise<unknown> {
  const bytes = await zip.read(name, PROJECT_LIMITS.bytes);
  const excess = excessOf(bytes);
  if (excess) throw new DecodeError(`its ${name} ${excess}`, 'too-large');
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw damaged(`${name} is not JSON`);
  }
}

async function readContents(zip: ZipReader, withHistory: boolean): Promise<Project> {
  const mediaType = zip.has(ENTRIES.mediaType) && (await zip.read(ENTRIES.mediaType, 1000));
  if (String(mediaType).trim() !== FORMATS.lozenge.mediaTypes[0]) {
    throw new DecodeError('it is not a Lozenge project');
  }
  const manifest = manifestSchema.safeParse(await readJson(zip, ENTRIES.manifest)).data;
  const migrate = migrationFrom(manifest?.version, MIGRATIONS);
  const document = await readJson(zip, ENTRIES.document);
  const history = withHistory ? await readJson(zip, ENTRIES.history) : NO_HISTORY;
  return { ...checkContents(migrate({ document, history })), size: manifest?.size };
}

/** No name in the archive decides where a file goes: the store names each by its hash. */
export async function unpackAsset(
  zip: ZipReader,
  store: AssetStore,
  { assets }: Document,
  reference: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  const entry = assetEntry(reference);
  const name = assets[reference]?.name ?? 'one of its files';
  if (!zip.has(entry)) throw damaged(`${name} is missing from it`);
  const stored = await store.add(name, (copy) => writeFile(copy, zip.stream(entry), { signal }));
  if (assetEntry(stored) !== entry) throw damaged(`${name} is not as it was saved`);
}

/** Unpacks none of its assets. */
export function readProjectDocument(path: string): Promise<Document> {
  return withZip(path, async (zip) => (await readContents(zip, false)).history.document);
}

export function readProject(
  path: string,
  store: AssetStore,
  { extent, signal, onProgress }: ProjectReading,
): Promise<Project> {
  return withZip(path, async (zip) => {
    const saved = await readContents(zip, extent === 'history');
    const listed =
      extent !== 'original' &&
      zip.has(ENTRIES.lettering) &&
      (await readJson(zip, ENTRIES.lettering).catch(() => undefined));
    const standIns = await neededStandIns(listed);
    const project =
      extent === 'original' ? saved : { ...saved, ...(await withStandIns(saved, standIns)) };
    const { document } = project.history;
    const original = originalSource(document);
    const wanted = project.assets.filter((asset) => extent !== 'original' || asset === original);
    for (const [index, reference] of wanted.entries()) {
      signal?.throwIfAborted();
      await unpackAsset(zip, store, document, reference, signal);
      onProgress?.((index + 1) / wanted.length);
    }
    return project;
  });
}
