import { stat } from 'node:fs/promises';
import { FileError } from '@shared/base/errors';
import type { Document } from '@shared/document/document';
import { photoLayerOf } from '@shared/document/photo-layer';
import { measureDesign, type Design } from '@shared/editing/template/design';
import type { Engine } from '@shared/engine/engine';
import { fileError } from '../../system/disk/file-errors';
import { readProject, readProjectDocument } from '../../storage/project/read-project';
import { TemporaryStore } from '../../storage/temporary-store';
import { OpenImages } from './open-images';
import { refuseStrangeKernels } from './project-input';
import { StoredDocuments } from './stored-documents';

/** A project that photos are put into, with its assets at hand. */
export interface Template {
  readonly document: Document;
  readonly stored: StoredDocuments;
  design(engine: Engine, signal: AbortSignal | undefined): Promise<Design>;
  close(): Promise<void>;
}

interface Unpacked extends Pick<Template, 'document' | 'stored'> {
  remove(): Promise<void>;
}

/** By the path and the stamp of the file. The pictures that are under way together share one. */
const unpacked = new Map<string, { readonly opening: Promise<Unpacked>; users: number }>();
/** Measuring decodes the template's own photo, which no other picture needs. */
let measured: { readonly key: string; readonly design: Design } | undefined;

function checked(path: string, document: Document): Document {
  refuseStrangeKernels(path, document);
  if (photoLayerOf(document)) return document;
  const wording = (name: string): string =>
    `${name} has no picture for a photo to take the place of.`;
  const nextStep = 'Add one with Layer > Add Layer from File, and save it again.';
  throw new FileError('cannot-apply', path, wording, { nextStep });
}

/** Unpacks nothing. Throws a `UserError` if no photo could go into it. */
export async function readTemplateDocument(path: string): Promise<Document> {
  return checked(path, await readProjectDocument(path));
}

async function unpack(path: string): Promise<Unpacked> {
  const store = await TemporaryStore.create();
  const images = new OpenImages(store);
  const remove = (): Promise<void> => images.releaseAll().then(() => store.remove());
  try {
    const { history } = await readProject(path, store, { extent: 'document' });
    const stored = new StoredDocuments(store, images.keep);
    return { document: checked(path, history.document), stored, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}

export async function openTemplate(path: string): Promise<Template> {
  const { size, mtimeMs, ino } = await stat(path).catch((error: unknown) => {
    throw fileError(error, 'open', path);
  });
  const key = JSON.stringify([path, size, mtimeMs, ino]);
  const entry = unpacked.get(key) ?? { opening: unpack(path), users: 0 };
  unpacked.set(key, entry);
  entry.users++;
  const { document, stored, remove } = await entry.opening.catch((error: unknown) => {
    unpacked.delete(key);
    throw error;
  });
  return {
    document,
    stored,
    async design(engine, signal) {
      if (measured?.key === key) return measured.design;
      const design = await measureDesign(stored.planner(engine, document), document, signal);
      measured = { key, design };
      return design;
    },
    async close() {
      if (--entry.users > 0) return;
      unpacked.delete(key);
      await remove();
    },
  };
}
