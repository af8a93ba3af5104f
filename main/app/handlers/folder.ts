import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import { isAbort } from '@shared/base/errors';
import type { Likeness } from '@shared/files/folder/likeness';
import { kernelsOf } from '@shared/files/project/kernels';
import type { FOLDER_REQUESTS } from '@shared/protocol/folder';
import type { Handlers } from '@shared/protocol/responder';
import { findSidecar } from '../../storage/folder/find-sidecar';
import { KeptEdits } from '../../storage/folder/kept-edits';
import { isListed } from '../../storage/folder/list-pictures';
import { writeRating } from '../../storage/folder/ratings';
import { Shelf } from '../../storage/folder/shelf';
import { ThumbnailCache } from '../../storage/folder/thumbnail-cache';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { isFolder } from '../../system/disk/paths';
import { cacheFolder } from '../../system/runtime/locations';
import { choosePaths } from '../dialogs';
import { OpenFolder } from '../folder/open-folder';
import { readEdits } from '../folder/read-edits';
import type { Services } from '../services';

export function folderHandlers(
  services: Services,
  window: BrowserWindow,
): Handlers<typeof FOLDER_REQUESTS> {
  const { grants, settings, assets, recovery, worker, folderWorker, batch, log } = services;
  const shelf = new Shelf();
  const edits = new KeptEdits(assets, shelf);
  const trusted = new TrustedKernels(app.getPath('userData'));
  const thumbnails = new ThumbnailCache(join(cacheFolder(), 'thumbnails'));
  const folders = new Map<string, OpenFolder>();
  /** Of the pictures whose edits the page has read, by path. */
  const likenesses = new Map<string, Likeness>();
  /** What documents that wait to be recovered need. The page knows what the open ones do. */
  let recoverable: Promise<string[]> | undefined;

  const opened = (grant: string): OpenFolder => {
    const folder = folders.get(grant);
    if (!folder) throw new Error('This folder is not open.');
    return folder;
  };

  return {
    async 'folder.choose'() {
      const options = { title: 'Open Folder', properties: ['openDirectory' as const] };
      const [path] = await choosePaths(window, settings, options);
      return path === undefined ? undefined : grants.grant(path);
    },

    async 'folder.last'() {
      const { openFolder: path } = settings.values;
      return path !== undefined && (await isFolder(path)) ? grants.grant(path) : undefined;
    },

    async 'folder.locate'(grant) {
      const path = grants.pathOf(grant);
      if (await isFolder(path)) return { place: grants.grant(path) };
      const edited = isListed(basename(path)) && (await findSidecar(path, shelf));
      return edited ? { place: grants.grant(dirname(path)), picture: basename(path) } : undefined;
    },

    async 'folder.list'(grant) {
      const path = grants.pathOf(grant);
      const folder =
        folders.get(grant) ?? new OpenFolder(path, { shelf, edits, worker: folderWorker });
      folderWorker.start();
      const names = await folder.list();
      folders.set(grant, folder);
      if (settings.values.openFolder !== path) settings.change({ openFolder: path });
      return names;
    },

    'folder.survey': (grant, { signal, progress }) => opened(grant).survey(signal, progress),

    'folder.close'(grant) {
      folders.delete(grant);
      if (settings.values.openFolder === grants.pathOf(grant))
        settings.change({ openFolder: undefined });
      if (folders.size === 0) folderWorker.stop();
      thumbnails.trim().catch((error: unknown) => log.write('thumbnails', error));
    },

    async 'folder.thumbnail'({ folder, name }, { signal }) {
      const { path } = opened(folder).picture(name);
      const { edited, stamp } = await opened(folder).stateOf(path);
      const draw = (edits: boolean): Promise<Uint8Array> => {
        signal.throwIfAborted();
        return folderWorker.request('folder.drawThumbnail', { path, edits }, { signal });
      };
      try {
        const cached = await thumbnails.read(path, stamp);
        const webp = cached ?? (await draw(edited));
        if (!cached) void thumbnails.keep(path, stamp, webp);
        return webp;
      } catch (error) {
        if (!edited || isAbort(error)) throw error;
        // Opening the picture says what is wrong with its edits, or asks about them.
        return draw(false);
      }
    },

    'folder.keepThumbnail': ({ folder, name, stamp, webp }) =>
      thumbnails.keep(opened(folder).picture(name).path, stamp, webp),

    'folder.rate': ({ folder, name, rating }) =>
      opened(folder).inTurn(name, async (picture) => {
        return (await writeRating(picture, rating, shelf))?.brief;
      }),

    'folder.readEdits': ({ folder, name, waiting }) =>
      opened(folder).inTurn(name, async ({ path }) => {
        const { document: unedited, likeness } = await worker.request('folder.unedited', path);
        const reading = { edits, trusted, window: waiting ? window : undefined };
        const found = await readEdits(path, likeness, reading);
        likenesses.set(path, likeness);
        const size = { width: likeness.width, height: likeness.height };
        return found && { ...found, unedited, size, file: grants.grant(path) };
      }),

    'folder.keepEdits': ({ folder, name, document }) =>
      opened(folder).inTurn(name, async ({ path }) => {
        const original = likenesses.get(path);
        if (!original) throw new Error('The edits of this picture have not been read.');
        const { shelved, setAside } = await edits.keep(path, document && { document, original });
        if (document) await trusted.addSaved(kernelsOf(document));
        const state = await opened(folder).stateOf(path);
        return { ...state, shelved: shelved?.brief, setAside: setAside && basename(setAside) };
      }),

    async 'folder.release'(references) {
      await worker.request('images.release', { references });
      const needed = await (recoverable ??= recovery.assetsInUse());
      for (const reference of references) {
        if (!needed.includes(reference)) await rm(assets.pathOf(reference), { force: true });
      }
    },

    'folder.export': ({ folder, names }) =>
      batch.openPictures(names.map((name) => opened(folder).picture(name).path)),
  };
}
