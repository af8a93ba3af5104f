import Type from '@lucide/svelte/icons/type';
import {
  contains,
  enclose,
  grow,
  wholePoint,
  type Point,
  type Rect,
} from '@shared/base/geometry/rect';
import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
import type { TextLayer } from '@shared/document/kinds/text';
import { frameOf } from '@shared/editing/text-boxes';
import { paragraphsOf, wordAt } from '@shared/imaging/lettering/boundaries';
import { caretAt, letterAt } from '@shared/imaging/lettering/caret';
import type { TextRange } from '@shared/imaging/lettering/runs';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { runCommand } from '../../../platform/commands.svelte';
import { toasts } from '../../../ui/toasts.svelte';
import { countPress, isDrag } from '../pointers';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import { nudgeLayer } from '../transform/layer-drags';
import { drawnLayerAt } from '../transform/picking';
import { newBox } from './new-box.svelte';
import { inText } from './text-places';
import { textStyle } from './text-style.svelte';
import TextOptions from './TextOptions.svelte';
import TextOverlay from './TextOverlay.svelte';
import { typist, type Typing } from './typing.svelte';

/** From the middle of the small letters down to their baseline, in ems. */
const BELOW_MIDDLE = 0.3;
/** In screen pixels. */
const REACH = 8;

/** The text that is being typed comes first, with room around it for a click at the end of a line. */
function textAt(open: OpenDocument, position: Point): TextLayer | undefined {
  const { layer, layout } = typist.current ?? {};
  if (layer && layout) {
    const point = { ...inText(open, layer, position), width: 1e-6, height: 1e-6 };
    if (contains(grow(frameOf(layer, layout), REACH / open.view.scale), point)) return layer;
  }
  const drawn = drawnLayerAt(open, position);
  return drawn?.kind === 'text' ? drawn : undefined;
}

/** By letters, or after a double or triple click by words or paragraphs. */
function selectionDrag(
  typing: Typing,
  start: ToolPointer,
  clicks: number,
  extend: boolean,
): ToolDrag {
  const { open, layer } = typing;
  const anchor = extend ? typing.selection.anchor : undefined;
  const laidOut = typing.layOut();
  const from = inText(open, layer, start.position);
  const move = ({ position }: ToolPointer): void =>
    void laidOut.then((layout) => {
      // Keys that came before the layout have the last word.
      if (typing.layer.text !== layer.text) return;
      const to = inText(open, layer, position);
      if (clicks === 1)
        return typing.select({
          anchor: anchor ?? caretAt(layout, from).index,
          caret: caretAt(layout, to),
        });
      const unitAt = (point: Point): TextRange => {
        const index = letterAt(layout, point);
        return clicks === 2
          ? wordAt(layer.text, index)
          : paragraphsOf(layer.text, { start: index, end: index });
      };
      const [first, last] = [unitAt(from), unitAt(to)];
      typing.select(
        last.start < first.start
          ? { anchor: first.end, caret: { index: last.start } }
          : { anchor: first.start, caret: { index: last.end, behind: true } },
      );
    }, toasts.report);
  move(start);
  return { move, end: () => typing.focus(), cancel: () => typing.focus() };
}

function beginAt(open: OpenDocument, { x, y }: Point): void {
  const style = textStyle.forNewLayer(open);
  typist.begin(open, wholePoint({ x, y: y + style.size * BELOW_MIDDLE }), {
    ...style,
    origin: 'baseline',
  });
}

function creationDrag(open: OpenDocument, start: ToolPointer): ToolDrag {
  const corner = ({ position }: ToolPointer): Rect => ({
    ...wholePoint(position),
    width: 0,
    height: 0,
  });
  return {
    move: (pointer) =>
      (newBox.rect = isDrag(start, pointer)
        ? enclose([corner(start), corner(pointer)])
        : undefined),
    // On release, or the press would take the focus back from the text.
    end() {
      const [{ rect }, style] = [newBox, textStyle.forNewLayer(open)];
      newBox.rect = undefined;
      // A box too narrow for a letter was a click that slipped.
      if (rect && rect.width >= style.size) {
        const box = {
          width: rect.width,
          height: rect.height >= style.size ? rect.height : undefined,
        };
        typist.begin(open, wholePoint(rect), { ...style, box });
      } else if (typist.current?.placed) typist.finish();
      else beginAt(open, start.position);
    },
    cancel: () => (newBox.rect = undefined),
  };
}

/** For another tool's drag: a double click on text goes on to edit it. */
export function orEditText(open: OpenDocument, start: ToolPointer, drag: ToolDrag): ToolDrag {
  const isSecond = countPress(start) === 2;
  return {
    ...drag,
    end(pointer) {
      drag.end?.(pointer);
      const layer = isSecond && !isDrag(start, pointer) && textAt(open, pointer.position);
      if (!layer || layer.id !== open.layer.id) return;
      void runCommand('tool.text');
      selectionDrag(typist.edit(open, layer), pointer, 2, false);
    },
  };
}

export const textTool: Tool = {
  command: 'tool.text',
  icon: Type,
  options: TextOptions,
  overlay: TextOverlay,
  cursor: () => 'text',
  hint: () => (typist.current ? 'Esc when done.' : 'Click to write, or drag a box.'),

  press(open, pointer) {
    const [clicks, clicked] = [countPress(pointer), textAt(open, pointer.position)];
    if (!clicked) return creationDrag(open, pointer);
    const extend = pointer.event.shiftKey && typist.current?.layer.id === clicked.id;
    return selectionDrag(typist.edit(open, clicked), pointer, clicks, extend);
  },

  key(open, event) {
    const { layer, plan } = open;
    typist.current?.focus();
    if (typist.current || !plan) return false;
    if (event.key !== 'Enter') return layer.kind === 'text' && nudgeLayer(open, event);
    if (layer.kind === 'text') typist.edit(open, layer);
    else beginAt(open, pointIn(plan, CENTRE));
    return true;
  },
};
