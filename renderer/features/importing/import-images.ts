import { explain } from '@shared/base/errors';
import { MAX_FRAMES } from '@shared/document/create';
import type { ChosenFile, ImportedFile } from '@shared/protocol/files';
import { counted } from '@shared/base/strings/quantities';
import { toasts } from '../../ui/toasts.svelte';
import { host } from '../../platform/bridge';
import { importFile } from '../../platform/images';

/** Shows the user any notices about what could not be read. */
export async function importImage(
  { grant }: ChosenFile,
  { signal, asDocument }: { signal?: AbortSignal; asDocument?: boolean } = {},
): Promise<ImportedFile> {
  const image = await importFile({ grant, asDocument }, signal);
  for (const notice of image.notices) toasts.inform(`${image.name}: ${explain(notice, 'window')}`);
  if (image.description.frames > MAX_FRAMES) {
    const loss = `Only the first ${counted(MAX_FRAMES, 'frame')} of ${image.description.frames} can be used.`;
    toasts.listLosses(
      `${image.name} is longer than a document can be.`,
      [{ code: 'frames-dropped', message: loss }],
      grant,
    );
  }
  return image;
}

/** Asks for pictures to use as layers or parameters. The list is empty if the user cancels. */
export async function chooseImages(title: string, multiple = false): Promise<ImportedFile[]> {
  const files = await host.request('files.chooseImages', { title, multiple });
  return Promise.all(files.map((file) => importImage(file)));
}
