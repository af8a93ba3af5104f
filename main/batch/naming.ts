import { posix } from 'node:path';
import type { NameBook, WantedName } from '@shared/batch/name-book';
import { DEFAULT_TEMPLATE, expandTemplate, usesField } from '@shared/batch/name-template';
import { isAbort, messageOf } from '@shared/errors';
import { formatForSource } from '@shared/export/fallback-format';
import { outputFormatNamed, outputFormatOfPath } from '@shared/export/formats';
import type { Recipe, RecipeOutput } from '@shared/recipe/recipe';
import { concurrently } from '@shared/async/concurrently';
import { extensionOf, type InputFile } from './inputs';
import { POOL_LANES, type ProcessPool } from './process-pool';
import { RunError, type Inspection } from './tasks';

export interface PlannedFile {
  input: InputFile;
  /** One for each output of the recipe, relative to the destination. None if there is a problem. */
  names: string[];
  readonly notice?: string | undefined;
  /** Set once this run has written its outputs. */
  written?: boolean;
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
  readonly #usesDate: boolean;
  #count = 0;

  constructor(recipe: Recipe, book: NameBook, pool: ProcessPool) {
    this.#recipe = recipe;
    this.#book = book;
    this.#pool = pool;
    this.#outputs = recipe.outputs.map(readTemplate);
    const templates = this.#outputs.map(({ template }) => template).join('/');
    this.#usesSize = usesField(templates, 'width', 'height');
    this.#usesDate = usesField(templates, 'date');
  }

  /** Every input must be given, even those of other shards: any of them may want the same name. */
  async plan(inputs: readonly InputFile[]): Promise<PlannedFile[]> {
    const files = new Array<PlannedFile>(inputs.length);
    const wanted = new Array<WantedName[]>(inputs.length);
    await concurrently(inputs, POOL_LANES, async (input, position) => {
      try {
        const inspection = await this.#inspect(input);
        const fallback = inspection && this.#needsFormat(input) && formatForSource(inspection.info);
        const format = fallback ? fallback.format.name : input.format;
        const index = this.#count + position + 1;
        wanted[position] = format ? this.#wantedNames(input, index, format, inspection) : [];
        files[position] = { input, names: [], notice: fallback ? fallback.notice : undefined };
      } catch (error) {
        if (error instanceof RunError || isAbort(error)) throw error;
        wanted[position] = [];
        files[position] = { input: { ...input, problem: messageOf(error) }, names: [] };
      }
    });
    this.#count += inputs.length;
    const names = this.#book.assign(wanted.flat());
    let taken = 0;
    for (const [position, file] of files.entries()) {
      file.names = names.slice(taken, (taken += wanted[position]?.length ?? 0));
    }
    return files;
  }

  /** Whether an output is to be in the source's format, and that format cannot be written. */
  #needsFormat({ format }: InputFile): boolean {
    return !outputFormatNamed(format ?? '') && this.#outputs.some(({ extension }) => !extension);
  }

  #inspect(input: InputFile): Promise<Inspection> | undefined {
    if (input.problem || !(this.#usesSize || this.#usesDate || this.#needsFormat(input))) return;
    const { operations, outputs, svgWidth, svgHeight } = this.#recipe;
    return this.#pool.run({
      kind: 'inspect',
      input: input.path,
      read: { svgWidth, svgHeight },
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
