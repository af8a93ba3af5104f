import { stat } from 'node:fs/promises';
import type { Notice } from '@shared/base/notices';
import { cannot } from '@shared/base/errors';
import type { Size } from '@shared/base/geometry/rect';
import { checkHistory } from '@shared/files/project/check-history';
import { FORMATS } from '@shared/files/formats/table';
import type { UsedKernel } from '@shared/files/project/kernels';
import type { PackedHistory } from '@shared/files/project/packed-history';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import type { AssetStore } from '../asset-store';
import { writeAtomically } from '../../system/disk/atomic-write';
import { currentVersion } from '../migrations';
import { ZIP_LIMITS } from '../../formats/common/bytes/zip-reader';
import { writeZip, type ZipEntry, type ZipWriting } from '../../formats/common/bytes/zip-writer';
import { assetEntry, checkContents, ENTRIES, MIGRATIONS, stepsLeftOutNotices } from './contents';
import { excessOf } from './json-limits';
import { drawStandIns } from './stand-ins';

export interface ProjectPreview {
  /** Of the whole picture. */
  readonly size: Size;
  readonly png: Uint8Array;
}

interface ProjectWriting extends ZipWriting {
  readonly history: PackedHistory;
  readonly store: AssetStore;
  readonly preview: ProjectPreview | undefined;
  readonly overwrite: boolean;
}

interface WrittenProject {
  readonly bytes: number;
  readonly notices: Notice[];
  readonly kernels: readonly UsedKernel[];
}

interface Layout extends Omit<WrittenProject, 'bytes'> {
  readonly entries: ZipEntry[];
}

async function bytesOfAssets(store: AssetStore, references: readonly string[]): Promise<number> {
  let bytes = 0;
  for (const reference of references) {
    const status = await stat(store.pathOf(reference)).catch(() => undefined);
    bytes += status?.size ?? Infinity;
  }
  return bytes;
}

/** Puts the text through the checks of the reader. */
export function checkReadable(path: string, documentText: string, label: string): void {
  try {
    const excess = excessOf(Buffer.from(documentText));
    if (excess) throw new DecodeError(`its document ${excess}`, 'too-large');
    checkContents({ document: JSON.parse(documentText), history: { label, undo: [], redo: [] } });
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw cannot('write', path, 'too-large', `it would not open again, since ${error.message}`);
  }
}

/** What is written must open again, so the history is halved until the project is within the limits. */
async function layOut(path: string, { history, store, preview }: ProjectWriting): Promise<Layout> {
  const manifest = { version: currentVersion(MIGRATIONS), size: preview?.size };
  const documentText = JSON.stringify(history.document);
  checkReadable(path, documentText, history.label);
  const standIns = await drawStandIns(history.document, store);
  const allSteps = history.undo.length + history.redo.length;

  for (let most = allSteps; ; most = Math.floor(most / 2)) {
    const cut = { undo: history.undo.slice(0, most), redo: history.redo.slice(0, most) };
    const { history: kept, assets, kernels } = checkHistory({ ...history, ...cut });
    const { label, undo, redo } = kept;
    const historyText = JSON.stringify({ label, undo, redo });
    const pictures = standIns.map(({ source }) => source);
    const files = new Map(
      [...assets, ...pictures].map((asset) => [assetEntry(asset), store.pathOf(asset)]),
    );
    const entries: ZipEntry[] = [
      { name: ENTRIES.mediaType, bytes: Buffer.from(FORMATS.lozenge.mediaTypes[0]) },
      { name: ENTRIES.manifest, text: JSON.stringify(manifest) },
      { name: ENTRIES.document, text: documentText },
      { name: ENTRIES.history, text: historyText },
      ...(preview ? [{ name: ENTRIES.preview, bytes: preview.png }] : []),
      ...(standIns.length > 0 ? [{ name: ENTRIES.lettering, text: JSON.stringify(standIns) }] : []),
      ...[...files].map(([name, file]) => ({ name, file })),
    ];
    const bytes = await bytesOfAssets(store, assets);
    const fits = entries.length <= ZIP_LIMITS.entries && bytes < ZIP_LIMITS.bytes * 0.99;
    if (fits && !excessOf(Buffer.from(historyText))) {
      const notices = stepsLeftOutNotices(allSteps - undo.length - redo.length);
      return { entries, notices, kernels };
    }
    if (most === 0) {
      const cause = Number.isFinite(bytes)
        ? 'its pictures are more than a project can hold'
        : `a file that it uses has gone from ${store.folder}`;
      throw cannot('write', path, Number.isFinite(bytes) ? 'too-large' : 'not-found', cause, {
        nextStep: 'Export the picture instead.',
      });
    }
  }
}

/** The file appears whole or not at all. */
export async function writeProject(path: string, writing: ProjectWriting): Promise<WrittenProject> {
  const { entries, ...outcome } = await layOut(path, writing);
  let bytes = 0;
  const write = async (temporary: string): Promise<void> => {
    await writeZip(temporary, entries, writing);
    bytes = (await stat(temporary)).size;
  };
  await writeAtomically(path, write, writing);
  return { ...outcome, bytes };
}
