import { unpackHistory } from '@shared/files/project/packed-history';
import type { Recoverable } from '@shared/protocol/recovery';
import { counted } from '@shared/base/strings/quantities';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Workspace } from '../../../editor/workspace.svelte';
import { host } from '../../../platform/bridge';
import { withUsualStep } from '../../../ui/explain-error';
import { showDialog } from '../../../ui/show-dialog';
import { toasts } from '../../../ui/toasts.svelte';
import { documentFiles } from '../../../editor/document-files';
import type { RecoveryKeeper } from './keeper.svelte';
import RecoveryDialog from './RecoveryDialog.svelte';

const OPEN_SAVED_COPY = 'Open the copy that you last saved.';

/** Brings back the documents that an earlier window left. */
export class Recovering {
  constructor(
    private readonly workspace: Workspace,
    private readonly keeper: RecoveryKeeper,
  ) {}

  /** Opens those that were here a moment ago, and returns the others, which are to be offered. */
  async resume(): Promise<Recoverable[]> {
    const { documents, problems } = await host.request('recovery.list', undefined);
    for (const problem of problems) toasts.report(withUsualStep(problem, OPEN_SAVED_COPY));
    const count = await this.#restoreAll(documents.filter(({ resumes }) => resumes));
    if (count > 0) {
      const what = counted(count, 'document');
      toasts.inform(`The editor had to start again. It brought back ${what}, history included.`);
    }
    return documents.filter(({ resumes }) => !resumes);
  }

  /** What the user neither recovers nor discards is offered again. */
  async offer(documents: readonly Recoverable[]): Promise<void> {
    if (documents.length === 0) return;
    const answer = await showDialog(RecoveryDialog, { documents });
    if (answer?.action === 'recover') await this.#restoreAll(answer.chosen);
    if (answer?.action !== 'discard') return;
    for (const { id } of answer.chosen) await host.request('recovery.drop', { id });
  }

  /** For the menu. */
  async offerAgain(): Promise<void> {
    // Until it has been kept again, a document that was just recovered is still on the list.
    await this.keeper.flush();
    const documents = await this.resume();
    if (documents.length === 0) toasts.inform('There is nothing to recover.');
    await this.offer(documents);
  }

  async #restoreAll(documents: readonly Recoverable[]): Promise<number> {
    let [count, front]: [number, OpenDocument | undefined] = [0, undefined];
    for (const document of documents) {
      const open = await this.#restore(document).catch((error: unknown) =>
        toasts.report(withUsualStep(error, OPEN_SAVED_COPY)),
      );
      if (open) count++;
      if (open && document.active) front = open;
    }
    if (front) this.workspace.activate(front);
    return count;
  }

  async #restore({ id, name, modified }: Recoverable): Promise<OpenDocument> {
    const { workspace, keeper } = this;
    const { history, file, notices } = await host.request('recovery.restore', { id });
    const twin =
      file && workspace.documents.find((tab) => documentFiles.get(tab)?.grant === file.grant);
    // A tab that holds no more than the file does gives way. Two tabs never share a file.
    const untouched = twin && !twin.modified && twin.history.entries.length === 1;
    if (untouched) {
      workspace.close(twin);
      documentFiles.delete(twin);
    }
    const separate = twin && !untouched;
    const title = separate ? name.replace(/(\.[^.]*)?$/, ' (recovered)$1') : name;
    const open = workspace.open(title, unpackHistory(history));
    toasts.listLosses(`${name} was not recovered in full.`, notices, open.id);
    keeper.adopt(open, id);
    if (file && !separate) {
      documentFiles.set(open, { ...file, history: modified ? undefined : open.history });
    }
    if (modified) open.markSaved(undefined);
    return open;
  }
}
