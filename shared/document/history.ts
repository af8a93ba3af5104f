import { clamp } from '../base/geometry/rect';
import type { Document } from './document';
import { sameData } from '../base/same-data';

export interface HistoryEntry {
  /** What led to this document, such as "Add Flip". */
  readonly label: string;
  readonly document: Document;
}

/** Immutable plain data. The entries after `index` are what redo brings back. */
export interface History {
  /** From the oldest. Never empty. */
  readonly entries: readonly HistoryEntry[];
  readonly index: number;
  /** Where a gesture has got to. It is shown, but is no step until it is committed. */
  readonly draft?: HistoryEntry | undefined;
}

export function startHistory(document: Document, label: string = 'Open'): History {
  return { entries: [{ label, document }], index: 0 };
}

/** The document without the gesture that is under way. */
export function committed({ entries, index }: History): Document {
  const entry = entries[index];
  if (!entry) throw new RangeError(`The history has no step ${index}.`);
  return entry.document;
}

export function present(history: History): Document {
  return history.draft?.document ?? committed(history);
}

export function preview(history: History, label: string, document: Document): History {
  return { ...history, draft: { label, document } };
}

export function cancel({ entries, index }: History): History {
  return { entries, index };
}

/** Makes the gesture one step. One that ends where it began is no step, and leaves redo intact. */
export function commit(history: History): History {
  const { entries, index, draft } = history;
  if (!draft || sameData(draft.document, committed(history))) return cancel(history);
  return { entries: [...entries.slice(0, index + 1), draft], index: index + 1 };
}

export function record(history: History, label: string, document: Document): History {
  return commit(preview(history, label, document));
}

/** Entries whose document `change` returns as it came are shared. */
export function mapHistory(history: History, change: (document: Document) => Document): History {
  const changed = (entry: HistoryEntry): HistoryEntry => {
    const document = change(entry.document);
    return document === entry.document ? entry : { ...entry, document };
  };
  const { entries, index, draft } = history;
  return { entries: entries.map(changed), index, ...(draft && { draft: changed(draft) }) };
}

/** Puts `document` in the place of the last step's, as a run of typing does. */
export function extend({ entries, index }: History, document: Document): History {
  const label = entries[index]?.label ?? '';
  if (index === 0) return record({ entries, index }, label, document);
  return record({ entries: entries.slice(0, index), index: index - 1 }, label, document);
}

export function jumpTo({ entries }: History, index: number): History {
  return { entries, index: clamp(index, 0, entries.length - 1) };
}

/** During a gesture, it undoes the gesture alone. */
export function undo(history: History): History {
  return history.draft ? cancel(history) : jumpTo(history, history.index - 1);
}

export function redo(history: History): History {
  return jumpTo(history, history.index + 1);
}
