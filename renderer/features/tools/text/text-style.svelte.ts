import type { TextLayer } from '@shared/document/kinds/text';
import { updateLayer } from '@shared/document/layer-tree';
import { paragraphsOf } from '@shared/imaging/lettering/boundaries';
import { restyle, stylesIn, type TextRange } from '@shared/imaging/lettering/runs';
import { fullStyle, REGULAR, SEMIBOLD, weightOf } from '@shared/imaging/lettering/style';
import type { FullStyle, LetterStyle } from '@shared/imaging/lettering/style';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Gesture } from '../../../ui/types';
import { typist } from './typing.svelte';

/** New text is this share of the canvas's shorter side. */
const SIZE_SHARE = 1 / 16;
const SMALLEST_NEW_SIZE = 16;
const LABEL = 'Change Text Style';

/** What holds for all of a layer. */
type Settings = Pick<TextLayer, 'outline' | 'outlineColor' | 'fractionalWidths'>;
type Changes = Partial<FullStyle>;
export type Toggle = 'bold' | 'italic' | 'underline' | 'strikethrough' | 'capitals';

function has(style: FullStyle, name: Toggle): boolean {
  return name === 'bold' ? weightOf(style) >= SEMIBOLD : style[name];
}

/** The Text tool's options. They show and change the selected letters, or else the whole layer. */
class TextStyle {
  /** It carries over to the next layer. */
  #chosen = $state.raw<Changes & Partial<Settings>>({});

  forNewLayer({ plan }: OpenDocument): LetterStyle & Settings {
    const side = Math.min(plan?.width ?? 0, plan?.height ?? 0);
    return {
      ...{ font: 'sans-serif', bold: false, italic: false, align: 'left', color: 'black' },
      size: Math.max(SMALLEST_NEW_SIZE, Math.round(side * SIZE_SHARE)),
      ...{ outline: 0, outlineColor: 'white', fractionalWidths: true },
      ...this.#chosen,
    };
  }

  target({ layer }: OpenDocument): TextLayer | undefined {
    return typist.current?.layer ?? (layer.kind === 'text' ? layer : undefined);
  }

  settings(open: OpenDocument): Settings {
    return this.target(open) ?? this.forNewLayer(open);
  }

  /** That of the first letter. */
  shown(open: OpenDocument): FullStyle {
    return this.#styles(open)[0] ?? fullStyle(this.forNewLayer(open));
  }

  isOn(open: OpenDocument, name: Toggle): boolean {
    return this.#styles(open).every((style) => has(style, name));
  }

  /** With `ahead` and nothing selected, it is for the letters that are typed next. */
  toggle(open: OpenDocument, name: Toggle, ahead = false): void {
    const on = !this.isOn(open, name);
    const isHeavy = this.#styles(open).some(({ weight }) => weight >= SEMIBOLD);
    const changes = { [name]: on, ...(name === 'bold' && !on && isHeavy && { weight: REGULAR }) };
    const typing = typist.current;
    if (typing && !this.#range() && (ahead || typing.pending))
      typing.pending = { ...typing.pending, ...changes };
    else this.set(open, changes);
  }

  set(open: OpenDocument, changes: Changes): void {
    if (!this.#range()) this.#chosen = { ...this.#chosen, ...changes };
    this.change(open, LABEL, (layer) => this.#restyled(layer, changes));
  }

  setForLayer(open: OpenDocument, changes: Partial<Settings>): void {
    this.#chosen = { ...this.#chosen, ...changes };
    this.change(open, LABEL, (layer) => ({ ...layer, ...changes }));
  }

  /** For the colour of the letters, or of their outline. */
  colorGesture(open: OpenDocument, name: 'color' | 'outlineColor'): Gesture<string> {
    const colored =
      (color: string) =>
      (layer: TextLayer): TextLayer =>
        name === 'color' ? this.#restyled(layer, { color }) : { ...layer, outlineColor: color };
    return {
      onchange: (color) =>
        name === 'color'
          ? this.set(open, { color })
          : this.setForLayer(open, { outlineColor: color }),
      onpreview: (color) => this.change(open, LABEL, colored(color), 'preview'),
      oncancel: () => open.cancel(),
    };
  }

  /** Changes the layer that the tool works on, even one that has no text yet. */
  change(
    open: OpenDocument,
    label: string,
    changed: (layer: TextLayer) => TextLayer,
    how: 'edit' | 'preview' = 'edit',
  ): void {
    const [typing, target] = [typist.current, this.target(open)];
    if (typing && !typing.placed) typing.redraft(changed(typing.layer));
    else if (target) {
      open[how](label, (document) =>
        updateLayer(document, target.id, (layer) =>
          layer.kind === 'text' ? changed(layer) : layer,
        ),
      );
    }
  }

  #range(): TextRange | undefined {
    const range = typist.current?.range;
    return range && range.end > range.start ? range : undefined;
  }

  #styles(open: OpenDocument): FullStyle[] {
    const [typing, layer] = [typist.current, this.target(open)];
    if (!layer) return [fullStyle(this.forNewLayer(open))];
    const styles = stylesIn(layer, typing?.range ?? { start: 0, end: layer.text.length });
    return styles.map((style) => fullStyle(style, typing?.pending));
  }

  #restyled(layer: TextLayer, changes: Changes): TextLayer {
    const range = this.#range();
    const byParagraph = range && (changes.align ?? changes.lineSpacing) !== undefined;
    return restyle(layer, changes, byParagraph ? paragraphsOf(layer.text, range) : range);
  }
}

export const textStyle = new TextStyle();
