import { concurrently } from '@shared/base/async/concurrently';
import { counted } from '@shared/base/strings/quantities';
import type { Document } from '@shared/document/document';
import { ORIGINAL, withAssetReplaced } from '@shared/files/folder/kept-document';
import { REJECTED } from '@shared/files/folder/rating';
import { activities } from '../../editor/activities.svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { host } from '../../platform/bridge';
import { explainError } from '../../ui/explain-error';
import { toasts } from '../../ui/toasts.svelte';
import type { Folder } from './folder.svelte';
import type { Edits, Picture } from './picture.svelte';

const LANES = 4;
/** Fewer are done before a bar could be read. */
const LEAST_FOR_PROGRESS = 12;

type Places = Map<Picture, { before: number; after: number }>;

function several(label: string, count: number): string {
  return count > 1 ? `${label} (${counted(count, 'Picture')})` : label;
}

/** One that fails does not stop the rest. */
async function forEach(
  folder: Folder,
  label: string,
  pictures: readonly Picture[],
  work: (picture: Picture) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  let done = 0;
  const run = (signal?: AbortSignal, onProgress?: (fraction: number) => void): Promise<void> =>
    concurrently(pictures, LANES, async (picture) => {
      if (!signal?.aborted) await work(picture).catch((error: unknown) => failures.push(error));
      onProgress?.(++done / pictures.length);
    });
  await folder.writes.count(
    pictures,
    pictures.length < LEAST_FOR_PROGRESS
      ? run()
      : activities.run(label, 'writing', ({ signal, onProgress }) => run(signal, onProgress)),
  );
  if (failures.length === 1) toasts.report(failures[0]);
  else if (failures.length > 1)
    toasts.report(
      `${failures.length} pictures were left as they were. ${explainError(failures[0])}`,
    );
}

/** So that Undo reaches the step from the picture that is being edited, even if it leaves that alone. */
function startingPlaces({ editing }: Folder): Places {
  const index = editing?.history?.index ?? 0;
  return new Map(editing && [[editing, { before: index, after: index }]]);
}

/** In the grid, all that are chosen. Otherwise the one that can be seen. */
export function picturesToRate({ editing, chosen }: Folder): Picture[] {
  return editing ? [editing] : [...chosen];
}

export function rate(folder: Folder, pictures: readonly Picture[], rating: number): Promise<void> {
  const before = new Map(pictures.map((picture) => [picture, picture.rating]));
  const label = several(rating === REJECTED ? 'Reject' : 'Rate', pictures.length);
  const give = (ratingOf: (picture: Picture) => number): Promise<void> =>
    forEach(folder, label, pictures, (picture) => folder.writes.rate(picture, ratingOf(picture)));
  const redo = (): Promise<void> => give(() => rating);
  const undo = (): Promise<void> => give((picture) => before.get(picture) ?? 0);
  folder.history.add({ label, places: startingPlaces(folder), undo, redo });
  return redo();
}

export function toggleRejected(folder: Folder, pictures: readonly Picture[]): Promise<void> {
  return rate(folder, pictures, pictures.every(({ rating }) => rating === REJECTED) ? 0 : REJECTED);
}

/** Edits all the chosen pictures, as one step. */
export async function editChosen(
  folder: Folder,
  name: string,
  change: (document: Document, edits: Edits) => Document,
): Promise<void> {
  const [pictures, places] = [[...folder.chosen], startingPlaces(folder)];
  const changed = new Set<Picture>();
  const edit = (picture: Picture): Promise<void> =>
    folder.loader.change(picture, (open, edits) => {
      const before = open.history.index;
      open.edit(name, (document) => change(document, edits));
      if (open.history.index === before) return;
      places.set(picture, { before, after: open.history.index });
      changed.add(picture);
    });
  const label = several(name, pictures.length);
  const editing = forEach(folder, label, pictures, edit);

  async function go(from: 'before' | 'after', move: (open: OpenDocument) => void): Promise<void> {
    await editing;
    const left = new Set<Picture>();
    await forEach(folder, label, [...changed], (picture) =>
      folder.loader.change(picture, (open) => {
        const [{ index, entries }, place] = [open.history, places.get(picture)];
        if (index === place?.[from] && entries[place.after]?.label === name) move(open);
        else left.add(picture);
      }),
    );
    if (left.size > 0)
      toasts.inform(`That left out ${counted(left.size, 'picture')} with later changes.`);
  }
  folder.history.add({
    label,
    places,
    undo: () => go('after', (open) => open.jumpTo(open.history.index - 1)),
    redo: () => go('before', (open) => open.redo()),
  });
  await editing;
}

export function resetChosen(folder: Folder): Promise<void> {
  return editChosen(folder, 'Reset Edits', (_, { unedited, reference }) =>
    withAssetReplaced(unedited, ORIGINAL, reference),
  );
}

export async function exportChosen(folder: Folder): Promise<void> {
  const pictures = [...folder.chosen];
  await folder.flush();
  const unkept = pictures.find(({ open }) => open && !open.showsSaved);
  if (unkept) return toasts.report(`The edits of ${unkept.fileName} have not been kept yet.`);
  const names = pictures.map(({ name }) => name);
  await host.request('folder.export', { folder: folder.place.grant, names });
}
