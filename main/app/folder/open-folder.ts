import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import type { Surveyed } from '@shared/protocol/folder';
import { findSidecar, type FoundSidecar } from '../../storage/folder/find-sidecar';
import type { KeptEdits } from '../../storage/folder/kept-edits';
import { listPictures, type ListedPicture } from '../../storage/folder/list-pictures';
import { readRating, unshelveRating } from '../../storage/folder/ratings';
import type { Shelf } from '../../storage/folder/shelf';
import type { WorkerHost } from '../worker-host';
import { FactsCache } from './facts-cache';

/** A screenful comes first, and thumbnails get their turn between the rest. */
const PICTURES_AT_ONCE = 64;

interface Helpers {
  readonly shelf: Shelf;
  readonly edits: KeptEdits;
  readonly worker: WorkerHost;
}

function statusOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

type State = Pick<Surveyed, 'edited' | 'stamp'>;

function stateFrom(status: Stats | undefined, sidecar: FoundSidecar | undefined): State {
  const stamp = [status?.size, status?.mtimeMs, sidecar?.stamp].join(' ');
  return { edited: sidecar !== undefined, stamp };
}

function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** Main's side of the folder that the editor shows. */
export class OpenFolder {
  #listed: readonly ListedPicture[] = [];
  /** One that has gone from the folder stays, since the page may have edits to keep for it. */
  readonly #known = new Map<string, ListedPicture>();
  readonly #turns = new Map<string, LimitFunction>();

  constructor(
    private readonly path: string,
    private readonly helpers: Helpers,
  ) {}

  async list(): Promise<string[]> {
    this.#listed = await listPictures(this.path);
    for (const picture of this.#listed) this.#known.set(picture.name, picture);
    return this.#listed.map(({ name }) => name);
  }

  picture(name: string): ListedPicture {
    const picture = this.#known.get(name);
    if (!picture) throw new Error('This picture is not in the folder.');
    return picture;
  }

  /** Keeps the reads and writes of one picture's sidecars in the order in which they were asked for. */
  inTurn<Result>(name: string, work: (picture: ListedPicture) => Promise<Result>): Promise<Result> {
    const picture = this.picture(name);
    const turns = this.#turns.get(name) ?? pLimit(1);
    this.#turns.set(name, turns);
    return turns(work, picture);
  }

  async stateOf(path: string): Promise<State> {
    return stateFrom(await statusOf(path), await findSidecar(path, this.helpers.shelf));
  }

  async survey(signal: AbortSignal, report: (pictures: Surveyed[]) => void): Promise<void> {
    const [listed, cache] = [this.#listed, await FactsCache.open(this.path)];
    for (let start = 0; start < listed.length; start += PICTURES_AT_ONCE) {
      signal.throwIfAborted();
      report(await this.#surveySome(listed.slice(start, start + PICTURES_AT_ONCE), cache));
    }
    await cache.save();
  }

  async #surveySome(pictures: readonly ListedPicture[], cache: FactsCache): Promise<Surveyed[]> {
    const { shelf, edits, worker } = this.helpers;
    const files = await Promise.all(
      pictures.map(async ({ name, path }) => {
        const status = await statusOf(path);
        return { name, path, status, key: `${status?.size} ${status?.mtimeMs} ${name}` };
      }),
    );
    const unknown = files.filter(({ key }) => !cache.get(key));
    if (unknown.length > 0) {
      const paths = unknown.map(({ path }) => path);
      // A file that kills the worker costs only these their dates.
      const found = await worker.request('folder.examine', paths).catch(() => []);
      for (const [index, { key }] of unknown.entries()) {
        const facts = found[index];
        if (facts) cache.set(key, facts);
      }
    }
    const surveyed: Surveyed[] = [];
    await concurrently(files, FILE_LANES, async ({ name, path, status, key }) => {
      const facts = cache.get(key);
      const time = facts?.dateTaken ?? (status ? localTime(status.mtime) : '');
      const plain = { name, time, facts, rating: facts?.rating ?? 0 };
      // Most pictures have nothing beside them, and looking for it would be most of the work.
      const isAlone = !this.#turns.has(name) && !this.picture(name).accompanied;
      if (isAlone && status && !shelf.mayHold(path, status.size))
        return void surveyed.push({ ...plain, ...stateFrom(status, undefined) });
      await this.inTurn(name, async (picture) => {
        // What cannot leave the shelf still counts there.
        await Promise.allSettled([edits.unshelve(path), unshelveRating(picture, shelf)]);
        const rating = (await readRating(picture, shelf)) ?? plain.rating;
        surveyed.push({ ...plain, rating, ...(await this.stateOf(path)) });
      });
    });
    return surveyed;
  }
}
