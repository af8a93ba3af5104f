import CircleDotDashed from '@lucide/svelte/icons/circle-dot-dashed';
import PanelTopDashed from '@lucide/svelte/icons/panel-top-dashed';
import { invert } from '@shared/base/geometry/matrix';
import type { Point } from '@shared/base/geometry/rect';
import { createAdjustment } from '@shared/document/create';
import { drawnAs } from '@shared/document/layer';
import { addLayer } from '@shared/document/layer-edits';
import { maskOfShape, withPart } from '@shared/document/marks/mask';
import { PART_KINDS, type MaskShape } from '@shared/document/marks/parts';
import { createStep } from '@shared/document/step-edits';
import { withMadePart } from '@shared/editing/masks/held-mask';
import { partOfTerm } from '@shared/planning/limiting';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { activeMask } from '../../masks/active-mask';
import { maskOverlay } from '../../masks/overlay.svelte';
import { withStepOn } from '../../operations/stack-actions';
import { alongEighths } from '../overlay/handles';
import { isDrag } from '../pointers';
import type { Tool } from '../tool';
import ModeOptions from './ModeOptions.svelte';
import { MODE_HINT, modeOf } from './selecting.svelte';

/** What a new gradient limits. */
const ADJUSTMENT = 'develop';

/** Where a drag's gradient goes. */
interface Destination {
  changeFor(shape: MaskShape): Change;
  /** Selects it, once it is there. */
  show?(): void;
}

function newAdjustment(open: OpenDocument, title: string): Destination {
  const { layer, plan } = open;
  const { selection } = open.document;
  const step = createStep({ op: ADJUSTMENT, values: {} });
  // Someone who drags over a sky does not mean the caption that they added last.
  const above = drawnAs(layer) || layer.kind === 'blank' ? createAdjustment(title, []) : undefined;
  const { id } = above ?? layer;
  return {
    changeFor: (shape) => (document) => {
      const area = selection
        ? withPart(selection, { ...shape, mode: 'intersect' })
        : maskOfShape(shape);
      return withStepOn(
        above && plan ? addLayer(document, above, plan) : document,
        id,
        step,
        area,
        plan,
      );
    },
    show() {
      open.select(id, step.id);
      maskOverlay.showFor(step);
    },
  };
}

function destinationOf(open: OpenDocument, event: PointerEvent, title: string): Destination {
  const held = activeMask(open);
  const mode = modeOf(event);
  const onLayerMask = open.editingMask && !open.step;
  if (!held || (mode === 'replace' && !onLayerMask)) return newAdjustment(open, title);
  const joining = mode === 'replace' ? 'intersect' : mode;
  return {
    changeFor: (shape) =>
      held.changedTo(withMadePart(held.shape, shape, joining, invert(held.toDocument))),
  };
}

function gradientTool(
  kind: 'linear' | 'radial',
  hint: string,
  placed: (from: Point, to: Point, even: boolean) => object,
): Omit<Tool, 'command' | 'icon'> {
  const { title } = PART_KINDS[kind];
  return {
    options: ModeOptions,
    cursor: () => 'crosshair',
    hint: (open) => (activeMask(open) ? `${hint} On the mask that shows, ${MODE_HINT}` : hint),
    press(open, start) {
      if (!open.plan) return undefined;
      const initial = partOfTerm({ kind, mode: undefined, values: {} }, open.plan);
      const destination = destinationOf(open, start.event, title);
      // A Shift that chose to add does not also even the shape, until it is pressed again.
      let shiftIsFree = !start.event.shiftKey || !activeMask(open);
      let change: Change | undefined;
      return {
        move(pointer) {
          const { position, event } = pointer;
          shiftIsFree ||= !event.shiftKey;
          if (!change && !isDrag(start, pointer)) return;
          const shape = {
            ...initial,
            ...placed(start.position, position, shiftIsFree && event.shiftKey),
          };
          change = destination.changeFor(shape as MaskShape);
          open.preview(title, change);
          destination.show?.();
        },
        end: () => change && open.edit(title, change),
        cancel: () => open.cancel(),
      };
    },
  };
}

export const linearMaskTool: Tool = {
  command: 'tool.linearMask',
  icon: PanelTopDashed,
  ...gradientTool(
    'linear',
    'Drag from where an adjustment is full to where it has gone.',
    (from, end, even) => {
      const to = even ? alongEighths(from, end) : end;
      return { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    },
  ),
};

export const radialMaskTool: Tool = {
  command: 'tool.radialMask',
  icon: CircleDotDashed,
  ...gradientTool(
    'radial',
    'Drag outwards from the middle of what you want to adjust.',
    (from, to, even) => {
      const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      const longer = Math.max(across, down);
      // A drag straight across means a circle, and not a line.
      const round = even || Math.min(across, down) < longer / 8;
      return { x: from.x, y: from.y, rx: round ? longer : across, ry: round ? longer : down };
    },
  ),
};
