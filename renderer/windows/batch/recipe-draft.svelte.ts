import { checkTemplate } from '@shared/files/output/name-template';
import { insertAfter, newId, removeItem, replaceItem } from '@shared/base/list';
import { createStep } from '@shared/document/step-edits';
import type { OperationStep } from '@shared/document/step';
import { readOptions } from '@shared/files/options/reading';
import { READ_OPTIONS, type ReadOptions } from '@shared/files/formats/read-options';
import { OUTPUT_OPTIONS, type OutputOptions } from '@shared/files/output/options';
import type { Edit, Operation } from '@shared/operations/declaring/operation';
import type { Parameter } from '@shared/operations/declaring/parameters';
import type { Draft, OfferedRecipe } from '@shared/protocol/batch';
import type { ChosenFile } from '@shared/protocol/files';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { RECIPE_LIMITS, type Recipe } from '@shared/files/recipe/recipe';
import type { StackContext } from '../../features/controls/control';
import { operationOf } from '../../editor/operation-of.svelte';
import { host } from '../../platform/bridge';

export interface OutputDraft {
  readonly id: string;
  readonly name: string | undefined;
  readonly options: OutputOptions;
  readonly steps: readonly OperationStep[];
}

type Details = Omit<Recipe, 'operations' | 'outputs'>;

function enabledOf(steps: readonly OperationStep[]): readonly OperationStep[] {
  return steps.filter(({ enabled }) => enabled);
}

/** A recipe while it is edited: its operations have ids, and can be switched off. */
export class RecipeDraft implements StackContext {
  details = $state.raw<Details>({});
  steps = $state.raw<readonly OperationStep[]>([]);
  outputs = $state.raw<readonly OutputDraft[]>([]);
  /** The id of the output that is open for editing. */
  selected = $state<string>();
  /** The titles of the recipes that can be loaded. */
  listed = $state.raw<readonly string[]>([]);
  /** The names of the editor's edits that did not come along, or came switched off. */
  leftOut = $state.raw<readonly string[]>([]);
  /** By grant. */
  readonly #fileNames: Record<string, string> = {};

  readonly text = $derived(this.#textWith(this.outputs));
  /** For the window to open as it was left. */
  readonly draft: Draft = $derived({
    text: this.#textWith(this.outputs, (steps) => steps),
    off: [this, ...this.outputs]
      .flatMap(({ steps }) => steps)
      .flatMap(({ enabled }, place) => (enabled ? [] : [place])),
  });
  readonly previewed = $derived(
    this.outputs.find(({ id }) => id === this.selected) ?? this.outputs[0],
  );
  /** Only what changes the previewed picture. */
  readonly previewText = $derived(
    this.#textWith(this.previewed ? [{ ...this.previewed, name: undefined, options: {} }] : []),
  );
  readonly uneditedText = $derived(formatRecipe({ ...this.details, operations: [], outputs: [] }));
  readonly canAddOutput = $derived(this.outputs.length < RECIPE_LIMITS.outputs);

  replace({ text, off, files }: OfferedRecipe): void {
    for (const file of files) this.referTo(file);
    const { operations, outputs, ...details } = recipeFromText(text);
    let place = 0;
    const stepOf = (edit: Edit): OperationStep => ({
      ...createStep(edit),
      enabled: !off.includes(place++),
    });
    this.details = details;
    this.steps = operations.map(stepOf);
    this.outputs = outputs.map(({ name, options, operations }) => ({
      id: newId(),
      name,
      options,
      steps: operations.map(stepOf),
    }));
    this.selected = this.outputs[0]?.id;
  }

  async save(): Promise<void> {
    const name = await host.request('batch.saveRecipe', this.text);
    if (name !== undefined) this.details = { ...this.details, name };
  }

  addOutput(): void {
    const name = `{name}-${this.outputs.length + 1}`;
    const output = { id: newId(), name, options: this.previewed?.options ?? {}, steps: [] };
    this.outputs = insertAfter(this.outputs, undefined, output);
    this.selected = output.id;
  }

  removeOutput(id: string): void {
    this.outputs = removeItem(this.outputs, id);
  }

  changeOutput(id: string, changes: Partial<OutputDraft>): void {
    if (changes.name !== undefined) checkTemplate(changes.name);
    this.outputs = replaceItem(this.outputs, id, (output) => ({ ...output, ...changes }));
  }

  /** One that is undefined is left out again. */
  setOptions({ id, options }: OutputDraft, changes: OutputOptions): void {
    this.changeOutput(id, { options: readOptions(OUTPUT_OPTIONS, { ...options, ...changes }) });
  }

  setReadOptions(changes: ReadOptions): void {
    const read = readOptions(READ_OPTIONS, { ...this.details.read, ...changes });
    this.details = { ...this.details, read };
  }

  /** Without extensions, a picture. */
  async choose(label: string, extensions?: readonly string[]): Promise<string | undefined> {
    const file = await host.request('batch.chooseReference', {
      title: `Choose the ${label}`,
      extensions: extensions && [...extensions],
    });
    return file && this.referTo(file);
  }

  readonly chooseFile = (parameter: Parameter): Promise<string | undefined> =>
    this.choose(parameter.label, parameter.type === 'file' ? parameter.extensions : undefined);

  /** Gives the value that stands for the file in a step. */
  referTo({ grant, name }: ChosenFile): string {
    this.#fileNames[grant] = name;
    return grant;
  }

  readonly operationOf = (edit: Edit): Operation =>
    operationOf(edit, {
      file: async (grant) => ({
        id: grant,
        name: this.nameOf(grant),
        bytes: await host.request('batch.readKernel', grant),
      }),
    });

  nameOf(grant: string): string {
    return this.#fileNames[grant] ?? 'Missing';
  }

  #textWith(drafts: readonly OutputDraft[], pick = enabledOf): string {
    const outputs = drafts.map(({ name, options, steps }) => ({
      name,
      operations: pick(steps),
      options,
    }));
    return formatRecipe({ ...this.details, operations: pick(this.steps), outputs }, 0);
  }
}
