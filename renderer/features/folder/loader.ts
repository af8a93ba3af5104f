import pLimit from 'p-limit';
import { UserError } from '@shared/base/errors';
import { committed, mapHistory, startHistory } from '@shared/document/history';
import { changesGeometry } from '@shared/editing/following';
import { ORIGINAL, withAssetReplaced } from '@shared/files/folder/kept-document';
import { withoutRunning } from '@shared/files/project/kernels';
import { activities } from '../../editor/activities.svelte';
import { folderPictures } from '../../editor/document-files';
import { toolWorkOn } from '../../editor/in-turn';
import { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import { importImage } from '../importing/import-images';
import { kernelEditor } from '../kernels/kernel-editor.svelte';
import { Keeper } from './keeper.svelte';
import type { Edits, Picture } from './picture.svelte';
import type { Writes } from './writes.svelte';

/** A picture that the user waits for can start beside one that is being loaded ahead. */
const LOADS_AT_ONCE = 2;

/** Assets that something outside any document still needs, such as copied operations. */
export const heldAssets = new Set<string>();

/** Turns the few pictures that are wanted into open documents, and the rest back into data. */
export class Loader {
  #wanted: readonly Picture[] = [];
  readonly #keepers = new Map<Picture, Keeper>();
  /** Those whose histories are in memory. */
  readonly #read = new Set<Picture>();
  /** The assets of pictures that were unloaded. */
  readonly #spent = new Set<string>();
  readonly #imports = pLimit(LOADS_AT_ONCE);
  #loading = 0;
  #releasing: Promise<void> = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly writes: Writes,
  ) {}

  /** Unloads every other picture. */
  async keepOnly(pictures: readonly Picture[]): Promise<void> {
    this.#wanted = pictures;
    await Promise.all([...this.#keepers.keys()].map((one) => one.inTurn(() => this.#unload(one))));
    this.#release();
  }

  /** For a picture that is wanted. Only a user who is `waiting` for it is asked or told anything. */
  load(picture: Picture, { waiting }: { waiting: boolean }): Promise<OpenDocument | undefined> {
    const isWanted = (): boolean => this.#wanted.includes(picture);
    return picture.inTurn(async () => {
      const edits = isWanted() ? await this.#readEdits(picture, waiting) : undefined;
      if (edits) await this.#load(picture, edits, isWanted);
      await this.#unload(picture);
      this.#release();
      return picture.open;
    });
  }

  /** Changes a picture's document and keeps the result. It decodes the picture only if it has to. */
  change(picture: Picture, change: (open: OpenDocument, edits: Edits) => void): Promise<void> {
    return picture.inTurn(async () => {
      const edits = await this.#readEdits(picture, true);
      if (!edits) return;
      if (!picture.open) {
        const standIn = new OpenDocument(picture.fileName, edits.history);
        change(standIn, edits);
        // What lies on a picture follows its geometry only by way of a plan.
        const needsPlan =
          picture.edited && changesGeometry(committed(edits.history), standIn.document);
        if (!needsPlan) {
          if (await this.writes.keep(picture, standIn, edits)) picture.version++;
          edits.history = standIn.history;
          return;
        }
      }
      const open = await this.#load(picture, edits, () => true);
      if (open) change(open, edits);
      await this.#keepers.get(picture)?.keep();
      await this.#unload(picture);
    });
  }

  /** For a picture that something else has changed. The one on the screen stays as it is. */
  forget(picture: Picture): Promise<void> {
    return picture.inTurn(async () => {
      if (picture.open && picture.open === this.workspace.active) return;
      await this.#unload(picture, () => picture.open === this.workspace.active);
      if (!picture.open) picture.edits = undefined;
    });
  }

  /** Writes the edits that are waiting for a pause. */
  async flush(): Promise<void> {
    const keep = async (picture: Picture): Promise<unknown> => this.#keepers.get(picture)?.keep();
    await Promise.all([...this.#keepers.keys()].map((one) => one.inTurn(() => keep(one))));
  }

  async #readEdits(picture: Picture, waiting: boolean): Promise<Edits | undefined> {
    if (picture.edits) return picture.edits;
    const found = await host.request('folder.readEdits', { ...picture.key, waiting });
    if (!found) return undefined;
    const { file, size, unedited, edited = unedited, refusedKernels, problem } = found;
    if (problem) {
      const nextStep = `${file.name} is shown without those edits. If you edit it, that file is set aside and not deleted.`;
      toasts.report(new UserError(problem.code, problem.message, { nextStep }));
    }
    const history = withoutRunning(startHistory(edited), refusedKernels);
    this.#read.add(picture);
    picture.edited = edited !== unedited;
    return (picture.edits = { file, size, unedited, history, reference: ORIGINAL });
  }

  async #load(
    picture: Picture,
    edits: Edits,
    isWanted: () => boolean,
  ): Promise<OpenDocument | undefined> {
    if (picture.open) return picture.open;
    this.#loading++;
    try {
      await this.#releasing;
      const image = await this.#imports(() => (isWanted() ? importImage(edits.file) : undefined));
      if (!image) return undefined;
      const [from, to] = [edits.reference, image.reference];
      if (from !== to)
        edits.history = mapHistory(edits.history, (one) => withAssetReplaced(one, from, to));
      edits.reference = to;
      const open = new OpenDocument(picture.fileName, edits.history);
      folderPictures.set(open, edits.file);
      this.workspace.add(open);
      this.#keepers.set(picture, new Keeper(picture, open, edits, this.writes));
      return (picture.open = open);
    } finally {
      this.#loading--;
    }
  }

  /** Leaves a picture that is wanted. One whose work cannot be kept becomes a tab, so nothing is lost. */
  async #unload(
    picture: Picture,
    stays = (): boolean => this.#wanted.includes(picture),
  ): Promise<void> {
    const [{ open, edits }, keeper] = [picture, this.#keepers.get(picture)];
    if (!open || !edits || !keeper || stays()) return;
    await toolWorkOn(open);
    const kept = await keeper.keep();
    await keeper.refreshThumbnail();
    if (stays()) return;
    keeper.stop();
    this.#keepers.delete(picture);
    picture.open = undefined;
    if (kept && open.showsSaved && kernelEditor.unkeptIn(open).length === 0) {
      edits.history = open.history;
      this.workspace.close(open);
      kernelEditor.forget(open);
      this.#spent.add(edits.reference);
    } else {
      picture.edits = undefined;
      toasts.inform(`${open.name} has work that is not saved, so it stays open in a tab.`);
    }
    folderPictures.delete(open);
  }

  /** What is being read may turn out to be one of them, so they wait for that. */
  #release(): void {
    if (this.#spent.size === 0 || this.#loading > 0 || activities.running.length > 0) return;
    const needed = new Set(heldAssets);
    const note = ({ entries }: Edits['history'], own?: string): void => {
      for (const { document } of entries)
        for (const asset of Object.keys(document.assets)) if (asset !== own) needed.add(asset);
    };
    for (const { history } of this.workspace.documents) note(history);
    for (const { edits } of this.#read) if (edits) note(edits.history, edits.reference);
    const references = [...this.#spent].filter((reference) => !needed.has(reference));
    for (const reference of references) this.#spent.delete(reference);
    if (references.length === 0) return;
    this.#releasing = this.#releasing
      .then(() => host.request('folder.release', references))
      .catch(toasts.report);
  }
}
