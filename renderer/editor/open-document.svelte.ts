import type { Moment } from '@shared/operations/declaring/keyframes';
import type { Document } from '@shared/document/document';
import { type Layer, isContent } from '@shared/document/layer';
import * as histories from '@shared/document/history';
import type { History } from '@shared/document/history';
import { findLayer } from '@shared/document/layer-tree';
import { brokenLimit } from '@shared/document/limits';
import { newId } from '@shared/base/list';
import { brokenLock } from '@shared/document/locks';
import { outermost } from '@shared/document/several-layers';
import type { Step } from '@shared/document/step';
import { sameData } from '@shared/base/same-data';
import { UserError } from '@shared/base/errors';
import { clamp } from '@shared/base/geometry/rect';
import { changesGeometry, followGeometry } from '@shared/editing/following';
import type { Reshaping } from '@shared/editing/present-crop';
import type { Plan } from '@shared/imaging/plans/plan';
import type { DocumentPlan } from '@shared/planning/layers/plan-document';
import type { DocumentPlanOptions } from '@shared/planning/layers/layer-planner';
import type { Planner } from '@shared/planning/planner';
import { toasts } from '../ui/toasts.svelte';
import { LivePlan } from './live-plan.svelte';
import { Playback } from './playback.svelte';
import { View } from './view.svelte';

export type Change = (document: Document) => Document;

/** A selection is not worth asking about. */
function sameWork(document: Document, other: Document | undefined): boolean {
  return sameData({ ...document, selection: other?.selection }, other);
}

/** One tab: a document with its history, what is selected in it, and its current plan. */
export class OpenDocument {
  readonly id = newId();
  /** Shown in the tab and the window's title. */
  name: string;
  /** Whether the last change was to a part of the picture only, as a brush's is. Its maker sets it. */
  changedLocally = false;
  #history: History;
  #saved: Document | undefined;
  #layerIds = $state.raw<readonly string[]>([]);
  #stepId = $state<string>();
  #maskOf = $state<string>();
  #frame = $state(0);
  #planner = $state.raw<Planner>();
  readonly #amended = new WeakMap<Document, Document>();
  /** For a document whose geometry the rest has yet to follow: what it was before. */
  readonly #unfollowed = new WeakMap<Document, Document>();
  readonly #live = new LivePlan();
  readonly #closing = new AbortController();
  /** Aborted once its tab has closed, which ends the commands and dialogs that are about it. */
  readonly whileOpen = this.#closing.signal;
  /** What a tool has the view show in place of the document, such as all that a crop cuts off. */
  standIn = $state.raw<Plan>();
  readonly view = new View(() => this.standIn ?? this.plan);
  readonly playback: Playback = new Playback(this);

  constructor(name: string, history: History) {
    this.name = $state(name);
    this.#history = $state.raw(history);
    this.#saved = $state.raw(histories.committed(history));
  }

  get history(): History {
    return this.#history;
  }

  /** What is shown, with any gesture that is under way. */
  get document(): Document {
    return histories.present(this.#history);
  }

  /** Whether the picture is changing from moment to moment, so that side work should wait. */
  get moving(): boolean {
    return this.#history.draft !== undefined || this.playback.active;
  }

  /** Whether its steps have led to something that is not on disk. */
  get modified(): boolean {
    return !sameWork(histories.committed(this.#history), this.#saved);
  }

  /** Whether closing would lose nothing, not even a gesture that is under way. */
  get showsSaved(): boolean {
    return sameWork(this.document, this.#saved);
  }

  /** Whether what is shown is still this earlier document. To be amended is no change. */
  shows(earlier: Document | undefined): boolean {
    return sameWork(this.document, earlier && this.#asAmended(earlier));
  }

  /** Pass the document that was written, since edits go on during a save, or undefined if none is on disk. */
  markSaved(document: Document | undefined): void {
    this.#saved = document && this.#asAmended(document);
  }

  /** Resolves once the canvas and the other layers have followed the last edit, if they have to. */
  async completed(): Promise<void> {
    if (this.#unfollowed.has(histories.committed(this.#history))) await this.#live.settled();
  }

  /** Whether these layers are as they were in an earlier document. To be amended is no change. */
  hasKept(earlier: Document, layers: readonly Pick<Layer, 'id'>[]): boolean {
    const before = this.#asAmended(earlier);
    return layers.every(({ id }) => sameData(findLayer(before, id), findLayer(this.document, id)));
  }

  /** Rewrites every step of the history, for a change that leaves what the documents show as it is. */
  amend(change: Change): void {
    const amended = (document: Document): Document => {
      const changed = this.#amended.get(document) ?? change(document);
      if (changed !== document) this.#amended.set(document, changed);
      const origin = this.#unfollowed.get(document);
      if (origin) this.#unfollowed.set(changed, origin);
      return changed;
    };
    const shown = this.document;
    this.#history = histories.mapHistory(this.#history, amended);
    this.#saved &&= amended(this.#saved);
    if (this.document === shown) return;
    this.#replan();
    this.changedLocally = true;
  }

  /** The selected layer that the panels and painting work on. If all have gone, the top one. */
  get layer(): Layer {
    const { document } = this;
    const id = this.#layerIds.findLast((one) => findLayer(document, one));
    const layer = findLayer(document, id) ?? document.layers.at(-1);
    if (!layer) throw new RangeError('A document always has a layer.');
    return layer;
  }

  /** Of all the selected layers, ending with that of `layer`. */
  get layerIds(): readonly string[] {
    const present = this.#layerIds.filter((id) => findLayer(this.document, id));
    return present.length > 0 ? present : [this.layer.id];
  }

  /** The selected layers from the bottom up, without those that are in a selected group. */
  get layers(): Layer[] {
    return outermost(this.document.layers, this.layerIds);
  }

  /** The step being edited, in the selected layer. */
  get step(): Step | undefined {
    return this.layer.steps.find(({ id }) => id === this.#stepId);
  }

  select(layerId: string, stepId?: string): void {
    this.selectLayers([layerId], stepId);
  }

  /** The last becomes `layer`. */
  selectLayers(ids: readonly string[], stepId?: string): void {
    const distinct = ids.filter((id, index) => ids.lastIndexOf(id) === index);
    if (sameData(distinct, this.#layerIds) && stepId === this.#stepId) return;
    if (ids.at(-1) !== this.#maskOf) this.#maskOf = undefined;
    this.#layerIds = distinct;
    this.#stepId = stepId;
    this.#replan();
  }

  /** Adds a layer to the selected ones, or takes it out unless it is the only one. */
  toggleSelected(id: string): void {
    const others = this.layerIds.filter((other) => other !== id);
    const leaves = others.length > 0 && this.layerIds.includes(id);
    this.selectLayers(leaves ? others : [...others, id]);
  }

  /** Whether painting goes to the selected layer's mask. One with no pixels has nowhere else. */
  get editingMask(): boolean {
    const { layer } = this;
    return layer.mask !== undefined && (layer.id === this.#maskOf || !isContent(layer));
  }

  set editingMask(editing: boolean) {
    this.#maskOf = editing ? this.layer.id : undefined;
  }

  get moment(): Moment {
    const frames = this.document.animation?.frames ?? 1;
    return { frame: Math.min(this.#frame, frames - 1), frames };
  }

  showFrame(frame: number): void {
    this.#frame = clamp(Math.round(frame), 0, this.moment.frames - 1);
    this.#replan();
  }

  /** The last plan that succeeded. It lags a moment behind the document. */
  get plan(): DocumentPlan | undefined {
    return this.#live.plan;
  }

  get planning(): boolean {
    return this.#live.busy;
  }

  /** Why the document cannot be shown as it is now. */
  get problem(): string | undefined {
    return this.#live.problem;
  }

  /** The plan of the document as it is now. Throws a `UserError` if there is none. */
  async currentPlan(): Promise<DocumentPlan> {
    await this.#live.settled();
    this.whileOpen.throwIfAborted();
    if (this.plan && this.problem === undefined) return this.plan;
    throw new UserError(
      'unavailable',
      this.problem ?? 'The GPU is not ready yet. Try again in a moment.',
    );
  }

  get planner(): Planner | undefined {
    return this.#planner;
  }

  usePlanner(planner: Planner): void {
    this.#planner = planner;
    this.#live.interrupt();
    this.#replan();
  }

  /** Makes one step of history. It ends any gesture: `change` is given the document from before it. */
  edit(label: string, change: Change): void {
    this.#moveTo(histories.record(this.#history, label, this.#changed(change)));
  }

  /** Makes one step of an edit of the whole document, which no layer's lock holds back. */
  reshape(label: string, { before, after }: Reshaping): void {
    const limit = brokenLimit(histories.committed(this.#history), after);
    if (limit) return void toasts.inform(limit);
    this.#noteGeometry(before, after);
    this.#moveTo(histories.record(this.#history, label, after));
  }

  /** Carries the last step further, instead of making another. */
  extend(change: Change): void {
    this.#moveTo(histories.extend(this.#history, this.#changed(change)));
  }

  /** Shows where a gesture has got to. `change` is given the document from before the gesture. */
  preview(label: string, change: Change): void {
    // A gesture that meets a limit stays where it had got to.
    this.#history = histories.preview(this.#history, label, this.#changed(change, this.document));
    this.#replan();
  }

  commit(): void {
    this.#moveTo(histories.commit(this.#history));
  }

  cancel(): void {
    this.#moveTo(histories.cancel(this.#history));
  }

  get canUndo(): boolean {
    return this.#history.index > 0;
  }

  get canRedo(): boolean {
    return this.#history.index < this.#history.entries.length - 1;
  }

  undo(): void {
    this.#moveTo(histories.undo(this.#history));
  }

  redo(): void {
    this.#moveTo(histories.redo(this.#history));
  }

  jumpTo(index: number): void {
    this.#moveTo(histories.jumpTo(this.#history, index));
  }

  dispose(): void {
    this.#closing.abort();
    this.playback.pause();
    this.#planner = undefined;
    this.#live.interrupt();
  }

  #asAmended(document: Document): Document {
    const amended = this.#amended.get(document);
    return amended ? this.#asAmended(amended) : document;
  }

  /** Every edit comes through here, so no tool has to know about locks or limits. */
  #changed(change: Change, atLimit = histories.committed(this.#history)): Document {
    const before = histories.committed(this.#history);
    const after = change(before);
    const locked = brokenLock(before, after);
    if (locked) {
      toasts.inform(`The layer “${locked.name}” is locked. Unlock it to change it.`);
      return before;
    }
    const limit = brokenLimit(before, after);
    if (limit) toasts.inform(limit);
    else this.#noteGeometry(before, after);
    return limit ? atLimit : after;
  }

  #noteGeometry(before: Document, after: Document): void {
    const origin = this.#unfollowed.get(before) ?? before;
    if (changesGeometry(origin, after)) this.#unfollowed.set(after, origin);
  }

  /** Where things have to go is known only from a plan, so the step is completed as it is planned. */
  async #follow(
    planner: Planner,
    document: Document,
    options: DocumentPlanOptions,
  ): Promise<Document> {
    const origin = this.#unfollowed.get(document);
    if (!origin) return this.#asAmended(document);
    const followed = await followGeometry(planner, origin, document, options);
    this.#unfollowed.delete(document);
    if (followed === document) return document;
    this.#amended.set(document, followed);
    this.#history = histories.mapHistory(this.#history, (one) =>
      one === document ? followed : one,
    );
    if (this.#saved === document) this.#saved = undefined;
    return followed;
  }

  #moveTo(history: History): void {
    const shown = this.document;
    this.#history = history;
    if (this.document === shown) return;
    this.#live.interrupt();
    this.#replan();
  }

  #replan(): void {
    this.changedLocally = false;
    const { document, moment, layer, step } = this;
    const planner = this.#planner;
    if (!planner) return;
    const complete = this.#unfollowed.has(document)
      ? (options: DocumentPlanOptions) => this.#follow(planner, document, options)
      : undefined;
    this.#live.request({ planner, document, moment, focus: step?.id ?? layer.id, complete });
  }
}
