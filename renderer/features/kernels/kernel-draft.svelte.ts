import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { allLayers } from '@shared/document/layer-tree';
import { replaceItem } from '@shared/base/list';
import { KernelError, type KernelProblem } from '@shared/operations/custom/kernel-error';
import { compileKernel } from '@shared/operations/custom/compile-kernel';
import { withKernel } from '@shared/document/kernel-step';
import { isOperationStep, type OperationStep } from '@shared/document/step';
import { timeKernel, type KernelTime } from '@shared/operations/custom/time-kernel';
import { parseKernel } from '@shared/operations/custom/user-kernel';
import { kernelCall, type KernelValues } from '@shared/operations/custom/kernel';
import { planDocument } from '@shared/planning/layers/plan-document';
import type { Planner } from '@shared/planning/planner';
import { decodeText } from '@shared/base/strings/decode-text';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { listFile, withStack } from '../operations/stack-actions';
import { host } from '../../platform/bridge';
import { resources } from '../../platform/images';
import { explainError, withUsualStep } from '../../ui/explain-error';
import { withSecondPicture } from './kernel-actions';

/** The text being written for one kernel step. The document changes only when it runs. */
export class KernelDraft {
  text = $state('');
  /** Mistakes at known places, from the last run. */
  problems = $state.raw<readonly KernelProblem[]>([]);
  /** Any other reason that it did not run. */
  failure = $state<string>();
  time = $state.raw<KernelTime>();
  running = $state(false);
  #applied = $state('');
  #saved = $state<string>();
  #reference: string | undefined;

  constructor(
    readonly open: OpenDocument,
    readonly stepId: string,
  ) {}

  get step(): OperationStep | undefined {
    return this.#layerIn(this.open.document)
      ?.steps.filter(isOperationStep)
      .find(({ id }) => id === this.stepId);
  }

  get fileName(): string {
    return this.open.document.assets[String(this.step?.values.file)]?.name ?? 'kernel.wgsl';
  }

  /** Whether the text differs from what the picture shows. */
  get changed(): boolean {
    return this.text !== this.#applied;
  }

  /** Whether the text is in neither the document nor a file. */
  get unkept(): boolean {
    return this.changed && this.text !== this.#saved;
  }

  /** Takes up the step's code, as after an undo, unless that would lose text that was never run. */
  async follow(): Promise<void> {
    const reference = this.step?.values.file;
    if (typeof reference !== 'string' || reference === this.#reference) return;
    this.#reference = reference;
    const text = decodeText((await resources.file(reference)).bytes).replace(/\r\n?/g, '\n');
    if (reference !== this.#reference) return;
    if (!this.changed) this.text = text;
    this.#applied = text;
    this.time = undefined;
  }

  async run(planner: Planner): Promise<void> {
    if (this.running) return;
    this.running = true;
    this.problems = [];
    this.failure = undefined;
    try {
      await this.#apply(planner);
    } catch (error) {
      if (error instanceof KernelError) this.problems = error.problems;
      else this.failure = explainError(withUsualStep(error, 'Change the code, and run it again.'));
    } finally {
      this.running = false;
    }
  }

  /** Gives the file's name, unless the user cancels. */
  async save(): Promise<string | undefined> {
    const { text } = this;
    const name = await host.request('kernels.save', { name: this.fileName, text });
    if (name !== undefined) this.#saved = text;
    return name;
  }

  async #apply(planner: Planner): Promise<void> {
    const { open, text, fileName: name, step: before } = this;
    const kernel = parseKernel(text, name);
    await compileKernel(planner.engine, kernel);
    const reference = listFile({
      name,
      reference: await host.request('kernels.store', { name, text }),
    });
    const step =
      before && (await withSecondPicture(open, withKernel(before, reference, kernel), kernel));
    if (!step) return;
    const change = (document: Document): Document => {
      const layer = this.#layerIn(document);
      if (!layer) return document;
      return withStack(
        document,
        layer.id,
        replaceItem(layer.steps, step.id, () => step),
      );
    };
    // Whatever planning refuses, such as an endless loop, never reaches the document.
    const plan = await planDocument(planner, change(open.document), { moment: open.moment });
    this.#reference = reference;
    this.#applied = text;
    this.time = undefined;
    open.edit(`Run ${kernel.title}`, change);
    const planned = plan.steps.get(step.id);
    if (!planned) return;
    const call = kernelCall(planned.input.at(0), planned.values as KernelValues);
    this.time = await timeKernel(planner.engine, call);
  }

  #layerIn({ layers }: Document): Layer | undefined {
    return allLayers(layers).find(({ steps }) => steps.some(({ id }) => id === this.stepId));
  }
}
