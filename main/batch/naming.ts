import { posix } from 'node:path';
import type { Notice } from '@shared/base/notices';
import type { NameBook, WantedName } from '@shared/files/batch/name-book';
import { DEFAULT_TEMPLATE, expandTemplate, usesField } from '@shared/files/output/name-template';
import { isAbort, problemOf } from '@shared/base/errors';
import { formatForSource } from '@shared/files/formats/fallback-format';
import { outputFormatNamed, outputFormatOfPath } from '@shared/files/formats/formats';
import { isNumbered } from '@shared/files/output/numbered-frames';
import { anyJoinsSlices } from '@shared/operations/registry';
import { PLAIN_OUTPUT, type Recipe, type RecipeOutput } from '@shared/files/recipe/recipe';
import { concurrently } from '@shared/base/async/concurrently';
import type { Inspection } from '@shared/protocol/render';
import type { FoundFile } from './find-files';
import { extensionOf, type InputFile } from './inputs';
import { POOL_LANES, type ProcessPool } from './process-pool';
import { RunError } from './run-error';

export interface PlannedOutput {
  /** Relative to the destination. */
  readonly name: string;
  /** How many files it is: more than one for numbered frames. */
  readonly parts: number;
}

export interface PlannedFile {
  readonly input: InputFile;
  /** One for each output of the recipe. None if there is a problem. */
  readonly outputs: readonly PlannedOutput[];
  readonly notice?: Notice | undefined;
}

interface Draft extends Omit<PlannedFile, 'outputs'> {
  readonly wanted: readonly WantedName[];
  readonly frames?: number | undefined;
}

/** An extension at the end of a template is the output's, so that nobody gets `a.jpg.jpg`. */
function readTemplate({ name = DEFAULT_TEMPLATE, options }: RecipeOutput): {
  template: string;
  extension: string | undefined;
} {
  const written = outputFormatOfPath(name) && extensionOf(name);
  const template = name.replace(written ? /\.[^.]+$/ : /\.\{ext\}$/, '');
  return { template, extension: options.format?.toLowerCase() ?? written };
}

/** Gives inputs their numbers, and their outputs their names. */
export class Namer {
  readonly #recipe: Recipe;
  readonly #book: NameBook;
  readonly #pool: ProcessPool;
  readonly #outputs: ReturnType<typeof readTemplate>[];
  readonly #usesSize: boolean;
  readonly #usesHeader: boolean;
  /** In a watch, a file that changes keeps its place, and its names while they still fit it. */
  readonly #indices = new Map<string, number>();
  readonly #given = new Map<string, string[]>();
  #count = 0;

  constructor(recipe: Recipe, book: NameBook, pool: ProcessPool) {
    this.#recipe = recipe;
    this.#book = book;
    this.#pool = pool;
    this.#outputs = recipe.outputs.map(readTemplate);
    const templates = this.#outputs.map(({ template }) => template).join('/');
    this.#usesSize = usesField(templates, 'width', 'height');
    this.#usesHeader =
      this.#usesSize ||
      usesField(templates, 'date') ||
      recipe.outputs.some(({ options }) => options.numbered);
  }

  /** Every input must be given, even those of other shards: any of them may want the same name. */
  async plan(inputs: readonly InputFile[]): Promise<PlannedFile[]> {
    const drafts = new Array<Draft>(inputs.length);
    await concurrently(inputs, POOL_LANES, async (input, position) => {
      const index = this.#indices.get(input.identity) ?? ++this.#count;
      this.#indices.set(input.identity, index);
      drafts[position] = await this.#draft(input, index);
    });
    const fresh = drafts.filter(({ wanted }) => !this.#given.has(JSON.stringify(wanted)));
    const names = this.#book.assign(fresh.flatMap(({ wanted }) => wanted));
    let taken = 0;
    for (const { wanted } of fresh) {
      this.#given.set(JSON.stringify(wanted), names.slice(taken, (taken += wanted.length)));
    }
    return drafts.map(({ input, notice, wanted, frames }) => ({
      input,
      notice,
      outputs: (this.#given.get(JSON.stringify(wanted)) ?? []).map((name, output) => ({
        name,
        parts: this.#partsOf(name, output, frames),
      })),
    }));
  }

  /** A file that arrives under the name of one that has left gets a place of its own. */
  keepOnly(present: readonly FoundFile[]): void {
    const identities = new Set(present.map(({ identity }) => identity));
    for (const identity of this.#indices.keys()) {
      if (!identities.has(identity)) this.#indices.delete(identity);
    }
  }

  async #draft(input: InputFile, index: number): Promise<Draft> {
    try {
      const inspection = await this.#inspect(input);
      const fallback = inspection && this.#needsFormat(input) && formatForSource(inspection.info);
      const format = fallback ? fallback.format.name : input.format;
      return {
        input,
        wanted: format ? this.#wantedNames(input, index, format, inspection) : [],
        notice: fallback ? fallback.notice : undefined,
        frames: inspection?.info.frames,
      };
    } catch (error) {
      if (error instanceof RunError || isAbort(error)) throw error;
      return { input: { ...input, problem: problemOf(error) }, wanted: [] };
    }
  }

  #partsOf(name: string, output: number, ownFrames = 1): number {
    const { operations, options } = this.#recipe.outputs[output] ?? PLAIN_OUTPUT;
    const joined = anyJoinsSlices([...this.#recipe.operations, ...operations]);
    const frames = options.frames ?? (joined ? 1 : ownFrames);
    const format = outputFormatOfPath(name);
    return format && isNumbered(format, options, frames) ? frames : 1;
  }

  /** Whether an output is to be in the source's format, and that format cannot be written. */
  #needsFormat({ format }: InputFile): boolean {
    return !outputFormatNamed(format ?? '') && this.#outputs.some(({ extension }) => !extension);
  }

  #inspect(input: InputFile): Promise<Inspection> | undefined {
    if (input.problem || !(this.#usesHeader || this.#needsFormat(input))) return;
    const { operations, outputs, read = {} } = this.#recipe;
    return this.#pool.run('file.inspect', {
      input: input.path,
      read,
      stacks: this.#usesSize ? outputs.map((output) => [...operations, ...output.operations]) : [],
    });
  }

  #wantedNames(
    { relative, identity }: InputFile,
    index: number,
    formatName: string,
    inspection: Inspection | undefined,
  ): WantedName[] {
    const { dir, name } = posix.parse(relative);
    const ext = extensionOf(relative);
    const format = outputFormatNamed(formatName);
    // `a.JPG` and `a.jpeg` keep their spelling. A PNG that is called `a.jpg` does not.
    const ownExtension = outputFormatNamed(ext) === format ? ext : format?.extensions[0];
    const date = inspection?.info.dateTaken?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? 'undated';
    return this.#outputs.map(({ template, extension }, output) => {
      const values = { name, ext, index, date, ...inspection?.sizes[output] };
      return {
        input: identity,
        sourceExtension: ext.toLowerCase(),
        stem: posix.join(dir, expandTemplate(template, values)),
        extension: extension ?? ownExtension ?? ext,
      };
    });
  }
}
