import { z } from 'zod';
import type { History, HistoryEntry } from '@shared/document/history';
import { brokenCount } from '@shared/document/limits';
import type { CheckedHistory } from '@shared/files/project/check-history';
import { applyChange, historyChangeSchema } from '@shared/files/project/history-log';
import { packHistory } from '@shared/files/project/packed-history';
import { tabStateSchema } from '@shared/protocol/recovery';
import { damaged } from '../../formats/common/bytes/decode-error';
import { currentVersion, migrationFrom } from '../migrations';
import { checkContents, MIGRATIONS, type Contents } from '../project/contents';

const knownFileSchema = z.object({
  /** The state in which the file may be replaced without a question. */
  stamp: z.string().optional(),
  /** Its state when it was opened or last written. */
  seen: z.string().optional(),
});

export type KnownFile = z.output<typeof knownFileSchema>;

const stateSchema = z.object({
  tab: tabStateSchema,
  file: knownFileSchema.extend({ path: z.string() }).optional(),
});

export type RecoveryState = z.output<typeof stateSchema>;

const recordSchema = z.object({ state: stateSchema, change: historyChangeSchema });

export interface Replayed extends RecoveryState {
  readonly steps: number;
  /** Brings the history up to date and checks it, which takes longer than the replay. */
  check(): CheckedHistory;
}

export const FIRST_LINE = `${JSON.stringify({ version: currentVersion(MIGRATIONS) })}\n`;

export function recordLine(state: RecoveryState, change: string): string {
  return `{"state":${JSON.stringify(state)},"change":${change}}\n`;
}

function versionIn(line: string): unknown {
  try {
    return JSON.parse(line).version;
  } catch {
    return undefined;
  }
}

function contentsOf(history: History): Contents {
  const { document, ...steps } = packHistory(history);
  return { document, history: steps };
}

/** Goes back from a step that has too many layers or operations, which costs only that step. */
function withinLimits({ entries, index }: History): History {
  try {
    const last = entries.findLastIndex((entry, at) => at <= index && !brokenCount(entry.document));
    return { entries, index: last < 0 ? index : last };
  } catch {
    // It is no document at all, which the check will say.
    return { entries, index };
  }
}

/** Throws a `DecodeError` unless a file that held only this line would give its document back. */
export function checkFirstRecord(line: string): void {
  const entries: HistoryEntry[] = [];
  let index: number;
  try {
    const { change } = recordSchema.parse(JSON.parse(line));
    applyChange(entries, change);
    index = change.index;
  } catch {
    throw damaged('it holds no document');
  }
  checkContents(contentsOf({ entries: entries.slice(index, index + 1), index: 0 }));
}

/** Throws a `DecodeError` if the lines hold no document. */
export async function replay(lines: AsyncIterable<string>): Promise<Replayed> {
  const entries: HistoryEntry[] = [];
  let migrate: ((contents: Contents) => Contents) | undefined;
  let last: z.output<typeof recordSchema> | undefined;
  for await (const line of lines) {
    if (!migrate) {
      migrate = migrationFrom(versionIn(line), MIGRATIONS);
      continue;
    }
    try {
      const record = recordSchema.parse(JSON.parse(line));
      applyChange(entries, record.change);
      last = record;
    } catch {
      // A kill can cut the last line short. Those before it are whole.
      break;
    }
  }
  if (!last || !migrate) throw damaged('it holds no document');
  const [history, upToDate] = [{ entries, index: last.change.index }, migrate];
  const check = (): CheckedHistory => checkContents(upToDate(contentsOf(withinLimits(history))));
  return { ...last.state, steps: entries.length - 1, check };
}
