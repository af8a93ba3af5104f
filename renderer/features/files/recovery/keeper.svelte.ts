import { sameData } from '@shared/base/same-data';
import { messageOf } from '@shared/base/errors';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Workspace } from '../../../editor/workspace.svelte';
import { host } from '../../../platform/bridge';
import { toasts } from '../../../ui/toasts.svelte';
import { documentFiles } from '../../../editor/document-files';
import { DocumentLog, type Snapshot } from './document-log';

const DELAY_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 2000;

/** Keeps every open document where the next window can find it, should this one die. */
export class RecoveryKeeper {
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing shows it.
  readonly #logs = new Map<OpenDocument, DocumentLog>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastPass = Promise.resolve(true);
  #failing = false;

  constructor(private readonly workspace: Workspace) {
    $effect.root(() => {
      $effect(() => {
        // Reading them is what makes this run again.
        for (const open of workspace.tabs) this.#snapshotOf(open);
        this.#schedule(DELAY_MILLISECONDS);
      });
    });
  }

  /** A recovered document goes on in the file that it came from. */
  adopt(open: OpenDocument, id: string): void {
    this.#logs.set(open, new DocumentLog(id));
  }

  /** Resolves with whether everything up to now is on the disk. */
  flush(): Promise<boolean> {
    return (this.#lastPass = this.#lastPass.then(() => this.#pass()));
  }

  /** Like `flush`, but goes on until nothing was edited while it wrote. */
  async catchUp(): Promise<boolean> {
    const snapshots = (): Snapshot[] => this.workspace.tabs.map((open) => this.#snapshotOf(open));
    for (;;) {
      const before = snapshots();
      if (!(await this.flush())) return false;
      if (sameData(before, snapshots())) return true;
    }
  }

  #schedule(milliseconds: number): void {
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.flush();
    }, milliseconds);
  }

  #snapshotOf(open: OpenDocument): Snapshot {
    const { tabs, active } = this.workspace;
    const { history, name, modified } = open;
    const tab = { name, modified, position: tabs.indexOf(open), active: open === active };
    return { history, tab, grant: documentFiles.get(open)?.grant };
  }

  async #pass(): Promise<boolean> {
    const documents = this.workspace.tabs;
    const closed = [...this.#logs].filter(([open]) => !documents.includes(open));
    const outcomes = await Promise.allSettled([
      ...closed.map(async ([open, { id }]) => {
        await host.request('recovery.drop', { id });
        this.#logs.delete(open);
      }),
      ...documents.map((open) => {
        const log = this.#logs.get(open) ?? new DocumentLog(open.id);
        this.#logs.set(open, log);
        return log.keep(this.#snapshotOf(open));
      }),
    ]);
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failure) this.#schedule(RETRY_MILLISECONDS);
    if (failure && !this.#failing) {
      const cause = messageOf(failure.reason);
      toasts.report(
        `Your changes could not be kept safe from a crash, so save them soon. ${cause}`,
      );
    }
    this.#failing = failure !== undefined;
    return !failure;
  }
}
