import { checkTemplate } from '@shared/files/output/name-template';
import { insertAfter, newId, removeItem, replaceItem } from '@shared/base/list';
import { createStep } from '@shared/document/step-edits';
import type { OperationStep } from '@shared/document/step';
import { readOptions } from '@shared/files/options/reading';
import { outputFormatOfPath } from '@shared/files/formats/formats';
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
import { Undoable } from './undoable.svelte';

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

interface Contents {
  readonly details: Details;
  readonly steps: readonly OperationStep[];
  readonly outputs: readonly OutputDraft[];
  /** What the recipe did when its description was written. */
  readonly described: string;
}

function textOf(
  { details, steps, outputs }: Omit<Contents, 'described'>,
  pick = enabledOf,
): string {
  const written = outputs.map(({ name, options, steps: own }) => ({
    name,
    options,
    operations: pick(own),
  }));
  return formatRecipe({ ...details, operations: pick(steps), outputs: written }, 0);
}

function workOf(contents: Omit<Contents, 'described'>): string {
  return textOf({ ...contents, details: { read: { template: contents.details.read?.template } } });
}

/** A recipe while it is edited: its operations have ids, and can be switched off. */
export class RecipeDraft implements StackContext {
  readonly history = new Undoable<Contents>({ details: {}, steps: [], outputs: [], described: '' });
  readonly steps = $derived(this.history.present.steps);
  readonly outputs = $derived(this.history.present.outputs);
  /** The description is there only while it is true. */
  readonly details: Details = $derived.by(() => {
    const { present } = this.history;
    const isTrue = workOf(present) === present.described;
    return isTrue ? present.details : { ...present.details, description: undefined };
  });
  /** The id of the output that is open for editing. */
  selected = $state<string>();
  /** The titles of the recipes that can be loaded. */
  listed = $state.raw<readonly string[]>([]);
  /** The names of the editor's edits that did not come along, or came switched off. */
  leftOut = $state.raw<readonly string[]>([]);
  /** Of the spreadsheet, each with a value from it. */
  columns = $state.raw<readonly { name: string; example: string }[]>([]);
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
  /** For each output, only what changes its file. */
  readonly sampleTexts = $derived(
    this.outputs.map(({ name = '', options, ...output }) => {
      const format = options.format ?? outputFormatOfPath(name)?.extensions[0];
      return this.#textWith([{ ...output, name: undefined, options: { ...options, format } }]);
    }),
  );
  readonly sampleText = $derived(
    this.sampleTexts[this.previewed ? this.outputs.indexOf(this.previewed) : 0] ?? this.previewText,
  );
  readonly uneditedText = $derived(
    formatRecipe({
      read: { ...this.details.read, template: undefined },
      operations: [],
      outputs: [],
    }),
  );
  readonly hasSheet = $derived(this.details.data !== undefined);
  readonly canAddOutput = $derived(this.outputs.length < RECIPE_LIMITS.outputs);

  replace({ text, off, files }: OfferedRecipe): void {
    for (const file of files) this.referTo(file);
    const { operations, outputs, ...details } = recipeFromText(text);
    let place = 0;
    const stepOf = (edit: Edit): OperationStep => ({
      ...createStep(edit),
      enabled: !off.includes(place++),
    });
    const contents = {
      details,
      steps: operations.map(stepOf),
      outputs: outputs.map(({ name, options, operations }) => ({
        id: newId(),
        name,
        options,
        steps: operations.map(stepOf),
      })),
    };
    this.history.change({ ...contents, described: workOf(contents) });
    this.selected = this.outputs[0]?.id;
  }

  async save(): Promise<void> {
    const name = await host.request('batch.saveRecipe', this.text);
    if (name !== undefined) this.setDetails({ name });
  }

  setDetails(changes: Details): void {
    this.#change('details', { details: { ...this.history.present.details, ...changes } });
  }

  setSteps(steps: readonly OperationStep[]): void {
    this.#change('steps', { steps });
  }

  addOutput(): void {
    const name = `{name}-${this.outputs.length + 1}`;
    const output = { id: newId(), name, options: this.previewed?.options ?? {}, steps: [] };
    this.#change('outputs', { outputs: insertAfter(this.outputs, undefined, output) });
    this.selected = output.id;
  }

  removeOutput(id: string): void {
    this.#change('outputs', { outputs: removeItem(this.outputs, id) });
  }

  changeOutput(id: string, changes: Partial<OutputDraft>): void {
    if (changes.name !== undefined) checkTemplate(changes.name);
    const outputs = replaceItem(this.outputs, id, (output) => ({ ...output, ...changes }));
    this.#change(Object.keys(changes).join() + id, { outputs });
  }

  /** One that is undefined is left out again. */
  setOptions({ id, options }: OutputDraft, changes: OutputOptions): void {
    this.changeOutput(id, { options: readOptions(OUTPUT_OPTIONS, { ...options, ...changes }) });
  }

  setReadOptions(changes: ReadOptions): void {
    const read = readOptions(READ_OPTIONS, { ...this.details.read, ...changes });
    this.setDetails({ read });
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

  #change(subject: string, changes: Partial<Contents>): void {
    this.history.change({ ...this.history.present, ...changes }, subject);
  }

  #textWith(outputs: readonly OutputDraft[], pick = enabledOf): string {
    return textOf({ details: this.details, steps: this.steps, outputs }, pick);
  }
}
