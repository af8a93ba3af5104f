import pLimit from 'p-limit';
import type { ChosenFile } from '@shared/protocol/files';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import { Folder } from './folder.svelte';
import { forgetThumbnails } from './thumbnails';

/** The window has one folder open at a time. */
class Folders {
  current = $state.raw<Folder>();
  readonly #inTurn = pLimit(1);

  /** Shows its grid, or the picture of that name. */
  open(workspace: Workspace, place: ChosenFile, name?: string): Promise<void> {
    return this.#inTurn(async () => {
      const names = await host.request('folder.list', place.grant);
      if (this.current?.place.grant !== place.grant) await this.#close();
      const folder = (this.current ??= new Folder(place, workspace));
      folder.survey(names).catch(toasts.report);
      const picture = folder.pictures.find((one) => one.name === name);
      folder.show('grid');
      if (picture) {
        Object.assign(folder, { filter: 'all', leastStars: 0 });
        folder.choose(picture);
        folder.show('picture');
      }
      await host.request('files.addRecent', { grant: place.grant });
    });
  }

  /** Finds what other programs have added or changed. A card that is away stays as it was. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { current } = this;
      if (!current) return;
      const names = await host.request('folder.list', current.place.grant).catch(() => undefined);
      if (names) current.survey(names).catch(toasts.report);
    });
  }

  close(workspace: Workspace): Promise<void> {
    return this.#inTurn(async () => {
      await this.#close();
      workspace.activate(workspace.active ?? workspace.tabs.at(0));
    });
  }

  async #close(): Promise<void> {
    await this.current?.close();
    this.current = undefined;
    forgetThumbnails();
  }
}

export const folders = new Folders();

/** The folder that was open when the window last closed. */
export async function reopenLastFolder(workspace: Workspace): Promise<void> {
  const place = await host.request('folder.last', undefined);
  if (place && !folders.current && !workspace.active) await folders.open(workspace, place);
}
