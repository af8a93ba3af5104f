import { posix } from 'node:path';
import type { Notice } from '@shared/base/notices';
import type { NameBook, WantedName } from '@shared/files/batch/name-book';
import { usesField } from '@shared/files/fields/find';
import { inOrderTaken } from '@shared/files/fields/order';
import type { FieldValues } from '@shared/files/fields/values';
import type { ImageInfo } from '@shared/files/formats/image-info';
import type { Size } from '@shared/base/geometry/rect';
import type { Edit } from '@shared/operations/declaring/operation';
import { DEFAULT_TEMPLATE, expandTemplate } from '@shared/files/output/name-template';
import { isAbort, problemOf } from '@shared/base/errors';
import { formatForSource } from '@shared/files/formats/fallback-format';
import { outputFormatNamed, outputFormatOfPath } from '@shared/files/formats/formats';
import { isNumbered, splitsPages } from '@shared/files/output/numbered-frames';
import { anyJoinsSlices } from '@shared/operations/registry';
import {
  PLAIN_OUTPUT,
  readingFor,
  type Recipe,
  type RecipeOutput,
} from '@shared/files/recipe/recipe';
import { concurrently } from '@shared/base/async/concurrently';
import type { Inspection } from '@shared/protocol/render';
import { aboutFile } from '../jobs/about-file';
import type { Filled, JobFields } from './job-fields';
import type { FoundFile } from './find-files';
import { extensionOf, type InputFile } from './inputs';
import { POOL_LANES, type ProcessPool } from './process-pool';
import { RunError } from './run-error';

export interface PlannedOutput extends Filled {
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
  /** What its fields are filled from. Absent if there is a problem. */
  readonly fields?: FieldValues | undefined;
}

interface Draft extends Omit<PlannedFile, 'outputs'> {
  readonly wanted: readonly WantedName[];
  readonly filled: readonly Filled[];
  readonly frames?: number | undefined;
}

interface Examined {
  readonly input: InputFile;
  /** If anything depends on its header. */
  readonly info?: ImageInfo | undefined;
}

/** What goes wrong with one file is its own problem, unless it ends the run. */
function failed(input: InputFile, error: unknown): InputFile {
  if (error instanceof RunError || isAbort(error)) throw error;
  return { ...input, problem: problemOf(aboutFile(error, input.path)) };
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
  readonly #fields: JobFields;
  readonly #usesHeader: boolean;
  /** In a watch, a file that changes keeps its place, and its names while they still fit it. */
  readonly #indices = new Map<string, number>();
  readonly #given = new Map<string, string[]>();
  #count = 0;

  constructor(recipe: Recipe, book: NameBook, pool: ProcessPool, fields: JobFields) {
    this.#fields = fields;
    this.#recipe = recipe;
    this.#book = book;
    this.#pool = pool;
    this.#outputs = recipe.outputs.map(readTemplate);
    this.#usesHeader =
      fields.needs.has('header') ||
      recipe.sort === 'taken' ||
      recipe.outputs.some(({ options }) => options.numbered);
  }

  /**
   * In the recipe's order. Every input must be given, even those of other shards: any of them may
   * come first, or want the same name.
   */
  async plan(inputs: readonly InputFile[]): Promise<PlannedFile[]> {
    const found = new Array<Examined>(inputs.length);
    await concurrently(inputs, POOL_LANES, async (input, position) => {
      found[position] = await this.#examine(input);
    });
    const ordered = this.#recipe.sort === 'taken' ? inOrderTaken(found, ({ info }) => info) : found;
    const drafts = new Array<Draft>(inputs.length);
    await concurrently(ordered, POOL_LANES, async (examined, position) => {
      const { identity } = examined.input;
      const index = this.#indices.get(identity) ?? ++this.#count;
      this.#indices.set(identity, index);
      drafts[position] = await this.#draft(examined, index);
    });
    const fresh = drafts.filter(({ wanted }) => !this.#given.has(JSON.stringify(wanted)));
    const names = this.#book.assign(fresh.flatMap(({ wanted }) => wanted));
    let taken = 0;
    for (const { wanted } of fresh) {
      this.#given.set(JSON.stringify(wanted), names.slice(taken, (taken += wanted.length)));
    }
    return drafts.map(({ wanted, filled, frames, ...file }) => ({
      ...file,
      outputs: filled.map((making, output) => {
        const name = this.#given.get(JSON.stringify(wanted))?.[output] ?? '';
        return { ...making, name, parts: this.#partsOf(file.input, name, output, frames) };
      }),
    }));
  }

  /** A file that arrives under the name of one that has left gets a place of its own. */
  keepOnly(present: readonly FoundFile[]): void {
    const identities = new Set(present.map(({ identity }) => identity));
    for (const identity of this.#indices.keys()) {
      if (!identities.has(identity)) this.#indices.delete(identity);
    }
  }

  async #examine(input: InputFile): Promise<Examined> {
    if (input.problem || !(this.#usesHeader || this.#needsFormat(input) || this.#maySplit(input)))
      return { input };
    return this.#inspect(input, []).then(
      ({ info }) => ({ input, info }),
      (error: unknown) => ({ input: failed(input, error) }),
    );
  }

  async #draft({ input, info }: Examined, index: number): Promise<Draft> {
    const fallback = info && this.#needsFormat(input) ? formatForSource(info) : undefined;
    const format = fallback?.format.name ?? input.format;
    if (input.problem || !format) return { input, wanted: [], filled: [] };
    // A picture whose row lacks a value keeps its name, so that mending the row renames no other.
    let wanted: WantedName[] = [];
    try {
      const fields = this.#fields.valuesOf(input, index, info);
      const { sizes } = this.#fields.needs.has('size')
        ? await this.#inspect(input, this.#fields.stacksToMeasure(fields))
        : { sizes: [] };
      wanted = this.#wantedNames(input, format, fields, sizes);
      const filled = await this.#fields.fill(fields, sizes);
      return {
        ...{ fields, filled, notice: fallback?.notice, frames: info?.frames },
        input: { ...input, filled: filled.map(({ digest }) => digest) },
        wanted,
      };
    } catch (error) {
      return { input: failed(input, error), wanted, filled: [] };
    }
  }

  #partsOf(input: InputFile, name: string, output: number, ownFrames = 1): number {
    const { operations, options } = this.#recipe.outputs[output] ?? PLAIN_OUTPUT;
    const joined = anyJoinsSlices([...this.#recipe.operations, ...operations]);
    const frames = options.frames ?? (joined ? 1 : ownFrames);
    const format = outputFormatOfPath(name);
    return format && isNumbered(format, options, frames, input.format) ? frames : 1;
  }

  /** Whether an output is to be in the source's format, and that format cannot be written. */
  #needsFormat({ format }: InputFile): boolean {
    return !outputFormatNamed(format ?? '') && this.#outputs.some(({ extension }) => !extension);
  }

  /** Whether an output is to be a file for each page, if the input has several. */
  #maySplit(input: InputFile): boolean {
    return this.#outputs.some(({ extension = '' }, output) => {
      const format = outputFormatNamed(extension);
      const { options } = this.#recipe.outputs[output] ?? PLAIN_OUTPUT;
      return format && splitsPages(format, options, input.format);
    });
  }

  #inspect({ path }: InputFile, stacks: Edit[][]): Promise<Inspection> {
    return this.#pool.run('file.inspect', { input: path, read: readingFor(this.#recipe), stacks });
  }

  #wantedNames(
    { relative, identity }: InputFile,
    formatName: string,
    fields: FieldValues,
    sizes: readonly Size[],
  ): WantedName[] {
    const { dir } = posix.parse(relative);
    const ext = extensionOf(relative);
    const format = outputFormatNamed(formatName);
    // `a.JPG` and `a.jpeg` keep their spelling. A PNG that is called `a.jpg` does not.
    const ownExtension = outputFormatNamed(ext) === format ? ext : format?.extensions[0];
    return this.#outputs.map(({ template, extension }, output) => {
      const values = { ...fields, ...sizes[output] };
      return {
        input: identity,
        sourceExtension: usesField(template, 'name') ? ext.toLowerCase() : undefined,
        stem: posix.join(dir, expandTemplate(template, values)),
        extension: extension ?? ownExtension ?? ext,
      };
    });
  }
}
