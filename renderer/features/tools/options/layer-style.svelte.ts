import type { Layer } from '@shared/document/layer';
import { updateLayer } from '@shared/document/layer-tree';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import type { Gesture } from '../../../ui/types';

/** A tool's options. They show and change the layer that it works on, and carry over to the next. */
export class LayerStyle<Style extends object> {
  #chosen = $state.raw<Partial<Style>>({});

  constructor(
    private readonly label: string,
    private readonly defaults: (open: OpenDocument) => Style,
    private readonly target: (open: OpenDocument) => (Layer & Style) | undefined,
  ) {}

  forNewLayer(open: OpenDocument): Style {
    return { ...this.defaults(open), ...this.#chosen };
  }

  shown(open: OpenDocument): Style {
    return this.target(open) ?? this.forNewLayer(open);
  }

  /** For new layers only. */
  choose(changes: Partial<Style>): void {
    this.#chosen = { ...this.#chosen, ...changes };
  }

  set(open: OpenDocument, changes: Partial<Style>): void {
    this.choose(changes);
    if (this.target(open)) open.edit(this.label, this.#change(open, changes));
  }

  gesture<Name extends keyof Style>(open: OpenDocument, name: Name): Gesture<Style[Name]> {
    const changes = (value: Style[Name]): Partial<Style> =>
      ({ [name]: value }) as unknown as Partial<Style>;
    return {
      onchange: (value) => this.set(open, changes(value)),
      onpreview: (value) =>
        this.target(open) && open.preview(this.label, this.#change(open, changes(value))),
      oncancel: () => open.cancel(),
    };
  }

  #change(open: OpenDocument, changes: Partial<Style>): Change {
    const id = this.target(open)?.id ?? '';
    return (document) => updateLayer(document, id, (layer) => ({ ...layer, ...changes }));
  }
}
