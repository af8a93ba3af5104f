import { commit, type History, type HistoryEntry } from '@shared/document/history';
import { sameData } from '@shared/base/same-data';
import { describeChange } from '@shared/files/project/history-log';
import type { TabState } from '@shared/protocol/recovery';
import { host } from '../../../platform/bridge';

export interface Snapshot {
  readonly history: History;
  readonly tab: TabState;
  readonly grant: string | undefined;
}

/** A file is written afresh once its changes outgrow both this and its beginning. */
const LEAST_LENGTH_TO_REWRITE = 4e6;

/** Unlike a timer, this is not held back while the window is hidden. */
function letOthersRun(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}

/** Keeps one document's recovery file up to date by sending what has changed. */
export class DocumentLog {
  #kept: { readonly snapshot: Snapshot; readonly entries: readonly HistoryEntry[] } | undefined;
  /** How much more may be added before the file is written afresh. */
  #room = 0;

  constructor(readonly id: string) {}

  /** Wait for one call to end before the next. */
  async keep(snapshot: Snapshot): Promise<void> {
    const { tab, grant } = snapshot;
    const kept = this.#kept;
    const before = kept?.snapshot;
    if (before?.history === snapshot.history && before.grant === grant && sameData(before.tab, tab))
      return;
    // A long drag or a caption half typed is work too.
    const history = commit(snapshot.history);
    const modified = tab.modified || history.index !== snapshot.history.index;
    const afresh = !kept || this.#room < 0;
    // After a failure nobody knows what the file holds.
    this.#kept = undefined;
    const change = await describeChange(afresh ? [] : kept.entries, history, letOthersRun);
    const { id } = this;
    await host.request('recovery.keep', { id, tab: { ...tab, modified }, grant, change, afresh });
    this.#kept = { snapshot, entries: history.entries };
    if (afresh) this.#room = Math.max(LEAST_LENGTH_TO_REWRITE, change.length);
    else this.#room -= change.length + JSON.stringify(tab).length;
  }
}
