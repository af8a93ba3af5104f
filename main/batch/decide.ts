import type { Stats } from 'node:fs';
import { FORMATS } from '@shared/files/formats/table';
import { cannot } from '@shared/base/errors';
import { numberedPaths } from '@shared/files/output/numbered-frames';
import { sizeOf, type Content } from './contents';
import type { Destination } from './destination';
import { realLocation } from '../system/disk/paths';
import { entryAt } from '../system/disk/quick-calls';
import type { InputFile } from './inputs';
import { keyOf, type Note } from './record';

/** One output of one input. */
export interface Request {
  readonly input: InputFile;
  /** Its place among the recipe's outputs. */
  readonly output: number;
  readonly wanted: string;
  /** One for each of its files, known once they have been made. */
  readonly contents: readonly (Content | undefined)[];
}

/** A file is adopted if it turns out to be the very result, although no note said so. */
type Action = 'write' | 'replace' | 'leave' | 'adopt';

interface Part {
  readonly name: string;
  readonly action: Action;
}

/** What is to become of an output. */
export interface Decision extends Pick<Request, 'output' | 'wanted'> {
  /** 1 for the wanted name itself. */
  readonly number: number;
  readonly name: string;
  /** Its one file, or its numbered frames. */
  readonly parts: readonly Part[];
  /** Why nothing is to be written. */
  readonly skip?: string;
  readonly replacesOriginal?: true;
  /** The input is edited under another name or has been already, so nothing may be made from it. */
  readonly skipsInput?: true;
}

export function writes({ action }: Part): boolean {
  return action === 'write' || action === 'replace';
}

/** What `--if-exists` makes of the files that are in an output's way. */
class Choice {
  constructor(
    private readonly destination: Destination,
    private readonly request: Request,
  ) {}

  async decide(): Promise<Decision> {
    const { ifExists, watch } = this.destination.job;
    if (ifExists === 'auto') return (await this.#earlierResult()) ?? this.#firstUsable();
    if (ifExists !== 'rename') return this.#underWantedName();
    // A watch looks again at any file that is touched, and at all of them when it starts.
    const earlier = watch ? await this.#earlierResult() : undefined;
    return earlier?.skip ? earlier : this.#firstUsable();
  }

  /** A picture keeps the number that it got before, so that copies do not pile up. */
  async #earlierResult(): Promise<Decision | undefined> {
    const notes = this.destination.record.wanting(this.request.wanted);
    if (notes.length === 0) return undefined;
    const source = await this.#source();
    const numbers = notes.filter((note) => note.source === source).map(({ number }) => number);
    for (const number of [...new Set(numbers)].sort((a, b) => a - b)) {
      const decision = await this.#under(number, true);
      if (decision?.parts.some(({ action }) => action !== 'write')) return this.#take(decision);
    }
    return undefined;
  }

  async #firstUsable(): Promise<Decision> {
    for (let number = 1; ; number++) {
      const decision = await this.#under(number, this.destination.job.ifExists === 'auto');
      if (decision) return this.#take(decision);
    }
  }

  /** Nothing if a file that must stay is in the way, or another output wants the name. */
  async #under(number: number, reusing: boolean): Promise<Decision | undefined> {
    const parts: Part[] = [];
    if (this.#isAnothers(this.#name(number))) return undefined;
    for (const [index, name] of this.#files(number).entries()) {
      if (this.#isAnothers(name)) return undefined;
      const existing = await this.#existing(name);
      if (existing && !reusing) return undefined;
      const made = this.request.contents[index];
      const action = existing ? await this.#reuse(name, existing, number, made) : 'write';
      if (!action) return undefined;
      parts.push({ name, action });
    }
    return this.#decision(number, parts, 'is up to date');
  }

  /** The rule of `auto`. Nothing if the file is not this result, and must stay. */
  async #reuse(
    name: string,
    existing: Stats,
    number: number,
    made: Content | undefined,
  ): Promise<Action | undefined> {
    const { record, sources } = this.destination;
    const notes = record.about(name).filter(({ inPlace }) => !inPlace);
    const mayBeMade =
      made !== undefined &&
      (notes.length === 0
        ? existing.isSymbolicLink() || existing.size === sizeOf(made)
        : notes.some(({ content }) => content === made));
    const renewable: Note[] = [];
    for (const note of notes) {
      // What only looks like a numbered copy, such as a-2.png from {name}-{index}, is not one.
      if (number > 1 && note.wanted !== keyOf(this.request.wanted)) continue;
      const own = note.source === (await this.#source());
      if (own || (await sources.inputs.has(note.source))) renewable.push(note);
    }
    if (!mayBeMade && renewable.length === 0) return undefined;
    if (sources.includes(await realLocation(this.destination.pathOf(name)))) return undefined;
    const content = await this.#contentOf(name);
    const unchanged = renewable.filter((note) => note.content === content);
    if (await this.#anyIsCurrent(unchanged)) return 'leave';
    if (mayBeMade && content === made) return 'adopt';
    return unchanged.length > 0 && existing.isFile() ? 'replace' : undefined;
  }

  /** `skip`, `update` and `overwrite`. */
  async #underWantedName(): Promise<Decision> {
    const { job, sources } = this.destination;
    const parts: Part[] = [];
    for (const name of this.#files(1)) {
      const path = this.destination.pathOf(name);
      const existing = await this.#existing(name);
      if (existing?.isDirectory()) throw cannot('write', path, 'bad-path', 'it is a folder');
      const real = existing && (await realLocation(path));
      if (real === this.request.input.real && !sources.references.has(real)) {
        return this.#overOriginal(name);
      }
      if (real && sources.includes(real)) return this.#skip(name, 'is a source of this batch');
      if (this.#isAnothers(name)) {
        throw cannot('write', path, 'file-exists', 'another output has that name');
      }
      if (existing && job.ifExists === 'update' && this.#changedSinceCached(name, existing)) {
        return this.#skip(name, 'was changed after an earlier Lozenge wrote it');
      }
      const current = existing && job.ifExists !== 'overwrite' && (await this.#isCurrent(name));
      // Missing frames are made up only among their own kind.
      if (existing && !current && job.ifExists === 'skip')
        return this.#skip(name, 'already exists');
      parts.push({ name, action: current ? 'leave' : existing ? 'replace' : 'write' });
    }
    return this.#decision(1, parts, job.ifExists === 'skip' ? 'already exists' : 'is up to date');
  }

  async #overOriginal(name: string): Promise<Decision> {
    const { job, record, recipe, sources, edited } = this.destination;
    const { input, contents } = this.request;
    // A watched original that was replaced would be seen to change, and be processed for ever.
    if (job.ifExists !== 'overwrite' || job.watch || contents.length > 1) {
      return this.#skip(name, 'is the original');
    }
    if (input.format && FORMATS[input.format].fromSensor) {
      return this.#skip(name, 'is a camera RAW file, which is never written over');
    }
    const main = sources.mainNameOf(input);
    if (main.identity !== input.identity) {
      return { ...this.#skip(name, `is the same file as ${main.path}`), skipsInput: true };
    }
    for (const note of record.about(name)) {
      if (!note.inPlace || note.recipe !== recipe.whole) continue;
      if (note.content !== (await this.#source())) continue;
      edited.add(note);
      const reason = 'has these edits already, from a run that was split or did not finish';
      return { ...this.#skip(name, reason), skipsInput: true };
    }
    return { ...this.#decision(1, [{ name, action: 'replace' }], ''), replacesOriginal: true };
  }

  /** An output that was retouched stays current until its source or recipe changes. */
  async #isCurrent(name: string): Promise<boolean> {
    const { job, record } = this.destination;
    // One file is skipped whatever it is, so it need not be read.
    if (job.ifExists === 'skip' && this.request.contents.length === 1) return false;
    const notes = record.about(name);
    if (!(await this.#anyIsCurrent(notes))) return false;
    const content = await this.#contentOf(name);
    const unchanged = notes.filter((note) => note.content === content);
    return this.#anyIsCurrent(unchanged.length > 0 ? unchanged : notes.filter((n) => n.placed));
  }

  #changedSinceCached(name: string, { size }: Stats): boolean {
    const { record, cachedNoteOn } = this.destination;
    return record.about(name).length === 0 && (cachedNoteOn(name)?.bytes ?? size) !== size;
  }

  async #anyIsCurrent(notes: readonly Note[]): Promise<boolean> {
    const recipe = this.destination.recipeFor(this.request.input, this.request.output);
    const sources = notes.filter((note) => note.recipe === recipe).map(({ source }) => source);
    return sources.length > 0 && sources.includes(await this.#source());
  }

  #decision(number: number, parts: readonly Part[], whyLeft: string): Decision {
    const { output, wanted } = this.request;
    const decision = { output, wanted, number, name: this.#name(number), parts };
    const path = this.destination.pathOf(parts[0]?.name ?? wanted);
    return parts.some(writes) ? decision : { ...decision, skip: `${path} ${whyLeft}.` };
  }

  #skip(name: string, reason: string): Decision {
    return this.#decision(1, [{ name, action: 'leave' }], reason);
  }

  /** In a watch, a later input must not be given the name. */
  #take(decision: Decision): Decision {
    const { wanted } = this.request;
    for (const name of [decision.name, ...decision.parts.map((part) => part.name)]) {
      if (name !== wanted) this.destination.book.reserve(name, wanted);
    }
    return decision;
  }

  #isAnothers(name: string): boolean {
    const { wanted } = this.request;
    return name !== wanted && (this.destination.book.ownerOf(name) ?? wanted) !== wanted;
  }

  #name(number: number): string {
    const { wanted } = this.request;
    return number === 1 ? wanted : wanted.replace(/(\.[^./]*)?$/, `-${number}$&`);
  }

  #files(number: number): string[] {
    const { length } = this.request.contents;
    return length > 1 ? numberedPaths(this.#name(number), length) : [this.#name(number)];
  }

  #existing(name: string): Promise<Stats | undefined> {
    return entryAt(this.destination.pathOf(name));
  }

  #contentOf(name: string): Promise<Content | undefined> {
    return this.destination.contents.ifReadable(this.destination.pathOf(name));
  }

  #source(): Promise<Content> {
    return this.destination.contents.of(this.request.input.path);
  }
}

export function decide(destination: Destination, request: Request): Promise<Decision> {
  return new Choice(destination, request).decide();
}
