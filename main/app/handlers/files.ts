import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import { READABLE_EXTENSIONS } from '@shared/files/formats/formats';
import type { FILE_REQUESTS } from '@shared/protocol/files';
import type { IMAGE_REQUESTS } from '@shared/protocol/images';
import type { LETTERING_REQUESTS } from '@shared/protocol/lettering';
import type { Handlers } from '@shared/protocol/responder';
import { choosePaths, fileFilter } from '../dialogs';
import { stampOf } from '../security/grants';
import type { Services } from '../services';

const ALL_FILES = { name: 'All Files', extensions: ['*'] };
const SAMPLE_NAME = 'Sample.png';

export function fileHandlers(
  { grants, assets, worker, settings, recentFiles }: Services,
  window: BrowserWindow,
): Handlers<typeof FILE_REQUESTS> {
  return {
    async 'files.chooseImages'({ title, multiple }) {
      const paths = await choosePaths(window, settings, {
        title,
        filters: [fileFilter('Pictures', READABLE_EXTENSIONS), ALL_FILES],
        properties: multiple ? ['openFile', 'multiSelections'] : ['openFile'],
      });
      return paths.map((path) => grants.grant(path));
    },

    async 'files.import'({ grant, asDocument, windowChecks }, { signal }) {
      const path = grants.pathOf(grant);
      if (!existsSync(path)) recentFiles.remove(path);
      const stamp = await stampOf(path);
      const imported = await worker.request('images.import', { path, windowChecks }, { signal });
      if (asDocument) grants.noteOpened(grant, stamp);
      return { ...imported, name: basename(path) };
    },

    async 'files.importSample'() {
      const name = SAMPLE_NAME;
      const bytes = await worker.request('images.drawSample', undefined);
      const reference = await assets.addBytes(name, bytes);
      return { ...(await worker.request('images.decode', { reference, name })), reference, name };
    },

    'files.addRecent': ({ grant }) => recentFiles.add(grants.pathOf(grant)),

    async 'files.chooseAsset'({ title, extensions }) {
      const name = extensions.map((extension) => `.${extension}`).join(', ');
      const [path] = await choosePaths(window, settings, {
        title,
        filters: [fileFilter(name, extensions), ALL_FILES],
        properties: ['openFile'],
      });
      if (path === undefined) return undefined;
      return { reference: await assets.addFile(path), name: basename(path) };
    },

    'files.readAsset': ({ reference }) => assets.read(reference),
  };
}

export function imageHandlers({
  worker,
}: Services): Handlers<typeof IMAGE_REQUESTS & typeof LETTERING_REQUESTS> {
  return {
    'images.describe': worker.relay('images.describe'),
    'images.info': worker.relay('images.info'),
    'images.scan': worker.relay('images.scan'),
    'images.check': worker.relay('images.check'),
    'images.read': worker.relay('images.read'),
    'images.release': worker.relay('images.release'),
    'lettering.families': worker.relay('lettering.families'),
    'lettering.family': worker.relay('lettering.family'),
    'lettering.layout': worker.relay('lettering.layout'),
    'lettering.describe': worker.relay('lettering.describe'),
    'lettering.read': worker.relay('lettering.read'),
  };
}
