import { SvelteMap } from 'svelte/reactivity';
import { keptDocument } from '@shared/files/folder/kept-document';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import type { Edits, Picture } from './picture.svelte';

/** A folder's ratings and edits, on their way to the disk. */
export class Writes {
  /** Why some are kept on this computer, and not in the folder. */
  shelved = $state<string>();
  readonly #underway = new SvelteMap<Promise<unknown>, readonly Picture[]>();

  get busy(): boolean {
    return this.#underway.size > 0;
  }

  involve(picture: Picture): boolean {
    return [...this.#underway.values()].some((pictures) => pictures.includes(picture));
  }

  /** The folder and the window do not close until `work` has ended. */
  count<Result>(pictures: readonly Picture[], work: Promise<Result>): Promise<Result> {
    const counted = work.finally(() => {
      for (const picture of pictures) picture.writtenAt = performance.now();
      this.#underway.delete(counted);
    });
    this.#underway.set(counted, pictures);
    return counted;
  }

  async ended(): Promise<void> {
    while (this.busy) await Promise.allSettled(this.#underway.keys());
  }

  /** It shows at once, and goes back if it cannot be kept. */
  async rate(picture: Picture, rating: number): Promise<void> {
    const before = picture.rating;
    picture.rating = rating;
    try {
      const writing = host.request('folder.rate', { ...picture.key, rating });
      this.#noteShelved(await this.count([picture], writing));
    } catch (error) {
      if (picture.rating === rating) picture.rating = before;
      throw error;
    }
  }

  /** False if the sidecar has all that the document shows already. Call it in the picture's turn. */
  async keep(picture: Picture, open: OpenDocument, edits: Edits): Promise<boolean> {
    // Planning completes a change of geometry. A document that cannot be shown is kept all the same.
    await open.currentPlan().catch(() => undefined);
    if (open.showsSaved) return false;
    const shown = open.document;
    const document = keptDocument(shown, edits.reference, edits.unedited);
    const writing = host.request('folder.keepEdits', { ...picture.key, document });
    const { edited, stamp, shelved, setAside } = await this.count([picture], writing);
    open.markSaved(shown);
    Object.assign(picture, { edited, stamp });
    this.#noteShelved(shelved);
    if (setAside) {
      const message = `${picture.fileName} had other edits beside it, which are now in ${setAside}.`;
      toasts.listLosses(message, [{ code: 'content-dropped', message: NOT_SHOWN }], undefined);
    }
    return true;
  }

  #noteShelved(reason: string | undefined): void {
    if (reason && !this.shelved) toasts.inform(`${reason} ${SHELVED}`);
    this.shelved ??= reason;
  }
}

const NOT_SHOWN = 'They were damaged, newer than this Lozenge, or made elsewhere meanwhile.';
export const SHELVED =
  'Your edits and ratings are kept on this computer, and go beside the pictures once that is possible.';
