import { resolve } from 'node:path';
import { problemOf } from '@shared/base/errors';
import type { Size } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { noticesOfUnmatched, type Unmatched } from '@shared/files/batch/unmatched';
import { fillFields, noticeOfUnknown } from '@shared/files/fields/fill';
import { fillEdits, withoutSizeFields } from '@shared/files/fields/fill-edit';
import { needsOf, spansIn } from '@shared/files/fields/find';
import { valuesOfInfo } from '@shared/files/fields/info-values';
import { matchRows } from '@shared/files/fields/match-rows';
import type { Sheet } from '@shared/files/fields/sheet';
import type { FieldNeed } from '@shared/files/fields/table';
import type { FieldValues } from '@shared/files/fields/values';
import type { ImageInfo } from '@shared/files/formats/image-info';
import { textsOfOptions } from '@shared/files/output/fill-options';
import { fillMaking, makingOf, textsOfMaking, type Making } from '@shared/files/recipe/fill-recipe';
import { mapReferences, recipeOf, referencesOf, type Recipe } from '@shared/files/recipe/recipe';
import type { Edit } from '@shared/operations/declaring/operation';
import { sheetFor, valuesOfPath } from '../jobs/fields/file-values';
import { realLocation } from '../system/disk/paths';
import { Arrivals } from './arrivals';
import { digest } from './contents';
import type { Destination } from './destination';
import type { FoundFile } from './find-files';
import { measureFiles } from './inputs';

/** One output of one picture, with its fields filled. */
export interface Filled extends Making {
  /** Changes when a value does. Absent if the output has no fields. */
  readonly digest?: string | undefined;
  readonly notice?: Notice | undefined;
}

/** Gives each picture of a batch its row and the other values of its fields. */
export class JobFields {
  readonly needs: ReadonlySet<FieldNeed>;
  /** Absent without a spreadsheet. */
  unmatched: Unmatched | undefined;
  readonly #recipe: Recipe;
  readonly #outputs: readonly { making: Making; texts: readonly string[] }[];
  readonly #texts: readonly string[];
  readonly #sheetChanges = new Arrivals();
  #sheet: Sheet | undefined;
  /** By identity. */
  #rows = new Map<string, FieldValues>();

  /** `drawn` is text that every output shows, besides the recipe's own. */
  constructor(
    private readonly destination: Destination,
    private readonly drawn: readonly string[] = [],
  ) {
    const recipe = (this.#recipe = destination.job.recipe);
    this.#outputs = recipe.outputs.map((output) => {
      const making = makingOf(recipe, output);
      return { making, texts: [...textsOfMaking(making), ...drawn] };
    });
    const names = recipe.outputs.flatMap(({ name }) => name ?? []);
    this.#texts = [...new Set([...this.#outputs.flatMap(({ texts }) => texts), ...names])];
    this.needs = needsOf(this.#texts);
  }

  /** Throws a `UserError` if the job could not work for any file. */
  async readSheet(): Promise<void> {
    this.#sheet = await sheetFor(this.#texts, this.#recipe.data);
  }

  /** For a watch. A spreadsheet that cannot be read now leaves the last one in force, with a notice. */
  async refreshSheet(signal: AbortSignal): Promise<Notice | undefined> {
    const { data: path } = this.#recipe;
    if (path === undefined) return undefined;
    const measured = await measureFiles([{ path, identity: path, relative: path }], signal);
    if (this.#sheetChanges.settled(measured).length === 0) return undefined;
    return this.readSheet().then(
      () => undefined,
      (error: unknown) => ({
        code: 'data-unmatched',
        message: `${problemOf(error).message} Its earlier rows are used until that is mended.`,
      }),
    );
  }

  /** Finds the rows of all the job's pictures. Gives the identities of those whose row has changed. */
  match(files: readonly FoundFile[]): Set<string> {
    if (!this.#sheet) return new Set();
    const seekers = files.map((file) => ({ ...file, path: resolve(file.path), given: file.path }));
    const { values, ...left } = matchRows(this.#sheet, seekers);
    const before = this.#rows;
    this.#rows = new Map([...values].map(([{ identity }, value]) => [identity, value]));
    this.unmatched = {
      files: left.files.map(({ given }) => given),
      rows: left.rows.map(({ line, file }) => ({ line, file })),
    };
    const differs = (identity: string): boolean =>
      JSON.stringify(before.get(identity)?.row?.cells) !==
      JSON.stringify(this.#rows.get(identity)?.row?.cells);
    return new Set([...before.keys()].filter(differs));
  }

  /** What to say before any picture is made. */
  notices(): Notice[] {
    if (!this.#sheet || !this.unmatched) return [];
    if (this.needs.has('row')) return noticesOfUnmatched(this.#sheet.name, this.unmatched);
    const message = `No field such as {data.${this.#sheet.columns.at(-1)}} uses ${this.#sheet.name}.`;
    return [{ code: 'option-ignored', message }];
  }

  valuesOf({ path, identity }: FoundFile, index: number, info?: ImageInfo): FieldValues {
    return { ...valuesOfPath(path), ...valuesOfInfo(info), index, ...this.#rows.get(identity) };
  }

  /** For each output, the edits that decide its size. */
  stacksToMeasure(values: FieldValues): Edit[][] {
    return this.#outputs.map(({ making }) =>
      fillEdits(withoutSizeFields(making.operations), values),
    );
  }

  /** Each output, given its size if a field needs that. Throws a `UserError`. */
  fill(values: FieldValues, sizes: readonly Size[]): Promise<Filled[]> {
    return Promise.all(
      this.#outputs.map(async ({ making, texts }, output): Promise<Filled> => {
        if (texts.every((text) => spansIn(text).length === 0)) return making;
        const filled = fillMaking(making, values, sizes[output]);
        const drawn = this.drawn.map((text) => fillFields(text, { ...values, ...sizes[output] }));
        const edits = await this.#withContents(filled.operations);
        const notice = noticeOfUnknown(texts, values);
        return {
          ...filled,
          notice,
          digest: digest([edits, textsOfOptions(filled.options), drawn]),
        };
      }),
    );
  }

  /** A file that a row names counts by what is in it, and no output may take its place. */
  async #withContents(edits: readonly Edit[]): Promise<readonly Edit[]> {
    const { contents, sources } = this.destination;
    const found = new Map<string, string>();
    for (const path of referencesOf(recipeOf(edits))) {
      found.set(path, await contents.of(path));
      sources.references.add(await realLocation(path));
    }
    return mapReferences(recipeOf(edits), (path) => found.get(path) ?? path).operations;
  }
}
