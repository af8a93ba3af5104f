import { basename } from 'node:path';
import { FileError } from '@shared/base/errors';
import type { Document } from '@shared/document/document';
import { ORIGINAL, withAssetReplaced } from '@shared/files/folder/kept-document';
import { areAlike } from '@shared/files/folder/likeness';
import { readImageInfo, type OpenOptions } from '../../formats';
import type { AssetStore } from '../../storage/asset-store';
import { readSidecar } from '../../storage/folder/sidecar';
import { openDocumentInput } from './document-input';
import type { Input } from './input';
import { refuseStrangeKernels } from './project-input';

/** The picture with its sidecar's edits, as the editor has it. Its assets go in the store. */
export async function editedDocument(
  path: string,
  sidecar: string,
  store: AssetStore,
  signal?: AbortSignal,
): Promise<Document> {
  const { document, original } = await readSidecar(sidecar, store, signal);
  refuseStrangeKernels(path, document);
  if (!areAlike(original, await readImageInfo(path))) {
    const wording = (name: string): string =>
      `The edits of ${name} were made for a picture of another size or date.`;
    const inEditor = 'Open its folder in the editor to use or drop them';
    const nextStep = { window: `${inEditor}.`, command: `${inEditor}, or add --no-own-edits.` };
    throw new FileError('mismatch', path, wording, { nextStep });
  }
  const assets = { ...document.assets, [ORIGINAL]: { name: basename(path) } };
  return withAssetReplaced({ ...document, assets }, ORIGINAL, await store.addFile(path));
}

export async function openEditedInput(
  path: string,
  sidecar: string,
  { signal, checkOnGpu, rawLook }: OpenOptions,
): Promise<Input> {
  const reading = { checkOnGpu, rawLook };
  const input = await openDocumentInput(
    path,
    async (store) => ({
      document: await editedDocument(path, sidecar, store, signal),
      notices: [],
    }),
    reading,
  );
  return { ...input, sidecar, notices: input.original?.notices ?? [] };
}
