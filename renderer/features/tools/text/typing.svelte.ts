import { layerDefaults } from '@shared/document/create';
import type { Document } from '@shared/document/document';
import { committed, undo } from '@shared/document/history';
import { nameForText, type TextLayer } from '@shared/document/kinds/text';
import { addLayer, removeLayer } from '@shared/document/layer-edits';
import { findLayer, updateLayer } from '@shared/document/layer-tree';
import { sameData } from '@shared/base/same-data';
import type { Point } from '@shared/base/geometry/rect';
import type { Caret } from '@shared/imaging/lettering/caret';
import type { TextLayout } from '@shared/imaging/lettering/layout';
import { onlyLettering, type Lettering } from '@shared/imaging/lettering/lettering';
import { differenceOf, replaceText, stylesIn } from '@shared/imaging/lettering/runs';
import type { Replacement, TextRange } from '@shared/imaging/lettering/runs';
import type { StyleChanges } from '@shared/imaging/lettering/style';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { resources } from '../../../platform/images';

export interface TextSelection {
  /** The end that stays while the caret moves. */
  readonly anchor: number;
  readonly caret: Caret;
  /** Where across the line the caret wants to be as it goes up or down. */
  readonly column?: number | undefined;
}

/** So that Undo and Redo bring back what was selected. */
const selections = new WeakMap<Document, { id: string; selection: TextSelection }>();

function at(index: number): TextSelection {
  return { anchor: index, caret: { index, behind: true } };
}

/** One spell of typing into a layer. A new one is in the document only once it has text. */
export class Typing {
  /** A style that was chosen for the letters that are typed next. */
  pending = $state.raw<StyleChanges>();
  /** Gives the keyboard back to the text. */
  focus: () => void = () => undefined;
  #selection: TextSelection;
  #draft: TextLayer;
  #laidOut = $state.raw<{ lettering: Lettering; layout: TextLayout }>();
  /** The document after the last key, while more keys can join that step of the history. */
  #recorded: Document | undefined;
  #seen: Document;
  readonly #below: string;

  constructor(
    readonly open: OpenDocument,
    layer: TextLayer,
  ) {
    this.#below = open.layer.id;
    this.#seen = committed(open.history);
    this.#draft = $state.raw({ ...layer, text: '', runs: undefined });
    this.#selection = $state.raw(at(layer.text.length));
  }

  /** Undefined until it has text, and if that is undone. */
  get placed(): TextLayer | undefined {
    const layer = findLayer(this.open.document, this.#draft.id);
    return layer?.kind === 'text' ? layer : undefined;
  }

  get layer(): TextLayer {
    return this.placed ?? this.#draft;
  }

  get selection(): TextSelection {
    const { length } = this.layer.text;
    const { anchor, caret } = this.#selection;
    return Math.max(anchor, caret.index) > length ? at(length) : this.#selection;
  }

  get range(): TextRange {
    const { anchor, caret } = this.selection;
    return { start: Math.min(anchor, caret.index), end: Math.max(anchor, caret.index) };
  }

  /** It may lag a moment behind the text. */
  get layout(): TextLayout | undefined {
    return this.#laidOut?.layout;
  }

  get isLaidOut(): boolean {
    return sameData(this.#laidOut?.lettering, onlyLettering(this.layer));
  }

  async layOut(): Promise<TextLayout> {
    if (this.layout && this.isLaidOut) return this.layout;
    const lettering = onlyLettering(this.layer);
    const layout = await resources.fonts.layout(lettering);
    if (sameData(lettering, onlyLettering(this.layer))) this.#laidOut = { lettering, layout };
    return layout;
  }

  /** What is typed after this is another step of the history, unless an input method made the move. */
  select(selection: TextSelection, isComposing = false): void {
    const { anchor, caret } = this.selection;
    if (!isComposing && (anchor !== selection.anchor || caret.index !== selection.caret.index)) {
      this.pending = undefined;
      this.endStep();
    }
    this.#selection = selection;
  }

  endStep(): void {
    if (this.layer.text.trim() !== '') this.#recorded = undefined;
  }

  /** Call it when the document has changed, in case that was by Undo or Redo. */
  follow(document: Document): void {
    const known = document !== this.#seen && selections.get(document);
    this.#seen = document;
    if (known && known.id === this.layer.id) this.#selection = known.selection;
  }

  /** Every key is in the history at once, and a run of them is one step. */
  write(replacements: readonly Replacement[]): void {
    const { open, layer, pending } = this;
    const [first = { start: 0, end: 0 }] = replacements;
    const [current] = stylesIn(layer, first);
    const style = pending && differenceOf(layer, { ...current, ...pending });
    const edited = replaceText(
      layer,
      replacements.map((one) => ({ style, ...one })),
    );
    // A name that the user has given stays.
    const name = layer.name === nameForText(layer.text) ? nameForText(edited.text) : layer.name;
    const change = this.replacing({ ...edited, name });

    const [continues, before] = [committed(open.history) === this.#recorded, open.history.index];
    this.#remember();
    if (continues) open.extend(change);
    else open.edit(this.placed ? 'Edit Text' : 'Add Text', change);
    const isStep = open.history.index === (continues ? before : before + 1);
    this.#recorded = isStep ? committed(open.history) : undefined;
    this.#selection = at(first.end + edited.text.length - layer.text.length);
    this.#draft = { ...this.layer, text: '', runs: undefined, name: nameForText('') };
    this.pending = undefined;
    this.#remember();
    if (this.placed) open.select(layer.id);
  }

  /** For a layer that is not in the document yet. */
  redraft(layer: TextLayer): void {
    this.#draft = layer;
  }

  replacing(layer: TextLayer): Change {
    const { plan } = this.open;
    return (document) =>
      findLayer(document, layer.id) || !plan
        ? updateLayer(document, layer.id, () => layer)
        : addLayer(document, layer, plan, this.#below);
  }

  /** Text that has been emptied is deleted. */
  finish(): void {
    if (this.placed?.text.trim() !== '') return;
    const [{ open }, { id }] = [this, this.layer];
    const earlier = committed(undo(open.history));
    if (committed(open.history) !== this.#recorded)
      open.edit('Delete Text', (document) => removeLayer(document, id));
    else open.extend(() => (findLayer(earlier, id) ? removeLayer(earlier, id) : earlier));
  }

  #remember(): void {
    this.#seen = committed(this.open.history);
    selections.set(this.#seen, { id: this.layer.id, selection: this.selection });
  }
}

class Typist {
  #current = $state.raw<Typing>();

  get current(): Typing | undefined {
    return this.#current;
  }

  edit(open: OpenDocument, layer: TextLayer): Typing {
    if (this.#current?.open === open && this.#current.layer.id === layer.id) return this.#current;
    this.finish();
    open.select(layer.id);
    return (this.#current = new Typing(open, layer));
  }

  begin(
    open: OpenDocument,
    offset: Point,
    settings: Omit<TextLayer, keyof ReturnType<typeof layerDefaults> | 'kind' | 'text'>,
  ): void {
    this.finish();
    const layer = { ...layerDefaults(nameForText(''), offset), ...settings };
    this.#current = new Typing(open, { ...layer, kind: 'text', text: '' });
  }

  finish(): void {
    this.#current?.finish();
    this.#current = undefined;
  }
}

export const typist = new Typist();

/** For a popover that closes: the keyboard goes back to the text, and not to its button. */
export function resumeTyping(event: Event): void {
  if (typist.current) event.preventDefault();
  typist.current?.focus();
}
