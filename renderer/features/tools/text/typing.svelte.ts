import { layerDefaults } from '@shared/document/create';
import type { Document } from '@shared/document/document';
import { committed, undo } from '@shared/document/history';
import type { TextLayer, TextStyle } from '@shared/document/kinds/text';
import { addLayer, removeLayer } from '@shared/document/layer-edits';
import { findLayer, updateLayer } from '@shared/document/layer-tree';
import { newId } from '@shared/base/list';
import { wholePoint, type Point } from '@shared/base/geometry/rect';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { LayerStyle } from '../options/layer-style.svelte';

/** New text is this share of the canvas's shorter side. */
const SIZE_SHARE = 1 / 16;
const SMALLEST_NEW_SIZE = 16;
/** From the top of a line to the middle of its small letters, in ems. */
const MIDDLE_OF_LINE = 0.75;
const NAME_LENGTH = 40;

function nameFor(text: string): string {
  return [...text.trim().replace(/\s+/g, ' ')].slice(0, NAME_LENGTH).join('') || 'Text';
}

/** One spell of typing into a layer, which is in the document only while it has text. */
export class Typing {
  #recorded: Document | undefined;
  readonly #below: string;

  constructor(
    readonly open: OpenDocument,
    readonly id: string,
    readonly offset: Point,
  ) {
    this.#below = open.layer.id;
  }

  get layer(): TextLayer | undefined {
    const layer = findLayer(this.open.document, this.id);
    return layer?.kind === 'text' ? layer : undefined;
  }

  /** Every key is in the history at once, and a run of them is one step. */
  write(text: string): void {
    const { open, layer } = this;
    const continues = committed(open.history) === this.#recorded;
    const before = open.history.index;
    if (continues) open.extend(this.#change(text));
    else open.edit(layer ? 'Edit Text' : 'Add Text', this.#change(text));
    const isStep = open.history.index === (continues ? before : before + 1);
    this.#recorded = isStep ? committed(open.history) : undefined;
    if (this.layer) open.select(this.id);
  }

  /** Text that has been emptied is deleted. */
  finish(): void {
    if (this.layer?.text.trim() !== '') return;
    const { open, id } = this;
    const earlier = committed(undo(open.history));
    if (committed(open.history) !== this.#recorded)
      open.edit('Delete Text', (document) => removeLayer(document, id));
    else open.extend(() => (findLayer(earlier, id) ? removeLayer(earlier, id) : earlier));
  }

  #change(text: string): Change {
    const { open, id } = this;
    const current: TextLayer = this.layer ?? {
      ...layerDefaults('Text', this.offset),
      id,
      ...textStyle.forNewLayer(open),
      kind: 'text',
      text: '',
    };
    // A name that the user has given stays.
    const name = current.name === nameFor(current.text) ? nameFor(text) : current.name;
    const layer = { ...current, name, text };
    return (document) =>
      findLayer(document, id) || !open.plan
        ? updateLayer(document, id, () => layer)
        : addLayer(document, layer, open.plan, this.#below);
  }
}

class Typist {
  #current = $state.raw<Typing>();

  get current(): Typing | undefined {
    return this.#current;
  }

  edit(open: OpenDocument, { id, offset }: TextLayer): void {
    this.finish();
    open.select(id);
    this.#current = new Typing(open, id, offset);
  }

  beginAt(open: OpenDocument, { x, y }: Point): void {
    this.finish();
    const top = y - textStyle.forNewLayer(open).size * MIDDLE_OF_LINE;
    this.#current = new Typing(open, newId(), wholePoint({ x, y: top }));
  }

  finish(): void {
    this.#current?.finish();
    this.#current = undefined;
  }
}

export const typist = new Typist();

export const textStyle: LayerStyle<TextStyle> = new LayerStyle<TextStyle>(
  'Change Text Style',
  ({ plan }) => ({
    font: 'sans-serif',
    size: Math.max(
      SMALLEST_NEW_SIZE,
      Math.round(Math.min(plan?.width ?? 0, plan?.height ?? 0) * SIZE_SHARE),
    ),
    bold: false,
    italic: false,
    align: 'left',
    color: 'black',
    outline: 0,
    outlineColor: 'white',
  }),
  ({ layer }) =>
    typist.current ? typist.current.layer : layer.kind === 'text' ? layer : undefined,
);
