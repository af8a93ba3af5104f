import Bandage from '@lucide/svelte/icons/bandage';
import Brush from '@lucide/svelte/icons/brush';
import Eraser from '@lucide/svelte/icons/eraser';
import Stamp from '@lucide/svelte/icons/stamp';
import { invert } from '@shared/base/geometry/matrix';
import { findCommand } from '@shared/commands/table';
import { findLayer } from '@shared/document/layer-tree';
import { UserError } from '@shared/base/errors';
import { applyAffine } from '@shared/base/geometry/affine';
import type { Point } from '@shared/base/geometry/rect';
import { findHealSource } from '@shared/editing/paint/heal-source';
import type { Ink, Path, Stroke } from '@shared/document/marks/paint';
import { createStroke, eraserOn, type Surface } from '@shared/editing/paint/surface';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { toasts } from '../../../ui/toasts.svelte';
import { inTurn, isWorking } from '../../../editor/in-turn';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import BrushOptions from './BrushOptions.svelte';
import BrushOutline from './BrushOutline.svelte';
import { cloneSourceOf, pickCloneSource } from './clone-source';
import { pickingDrag } from './eyedropper-tool';
import { followPath } from './follow-path';
import { BRUSHES, marks } from './settings.svelte';
import { currentSurface, finishStroke, foregroundInk, onMaskHint } from './stroking';
import { opacityOfKey, previewStroke, recordStroke } from './stroking';

type BrushCommand = keyof typeof BRUSHES;

/** In CSS pixels. Between these, the brush's outline is the cursor. */
const OUTLINE_SIZES = { least: 8, most: 300 };

function brushBase(
  command: BrushCommand,
): Pick<Tool, 'command' | 'cursor' | 'key' | 'options' | 'overlay'> {
  const brush = BRUSHES[command];
  return {
    command,
    options: BrushOptions,
    overlay: BrushOutline,
    cursor(open, pointer) {
      if (isWorking(open)) return 'progress';
      const size = brush.size * open.view.scale;
      const outlined = size >= OUTLINE_SIZES.least && size <= OUTLINE_SIZES.most;
      return outlined && pointer && !pointer.event.altKey ? 'none' : 'crosshair';
    },
    key(_open, event) {
      const opacity = opacityOfKey(event);
      if (opacity !== undefined) brush.opacity = opacity;
      return opacity !== undefined;
    },
  };
}

function labelOf(command: BrushCommand): string {
  return findCommand(command)?.label ?? command;
}

function beginStroke(
  open: OpenDocument,
  command: BrushCommand,
  surface: Surface,
  ink: Ink,
): Stroke | undefined {
  const opacity = BRUSHES[command].opacity / 100;
  return createStroke(surface, { ink, opacity, limit: open.document.selection });
}

function paintingDrag(
  open: OpenDocument,
  start: ToolPointer,
  command: BrushCommand,
  surface: Surface,
  ink: Ink,
): ToolDrag | undefined {
  const stroke = beginStroke(open, command, surface, ink);
  const label = labelOf(command);
  return (
    stroke &&
    followPath(open, start, BRUSHES[command], {
      update: (path) => previewStroke(open, label, surface, { ...stroke, path }),
      finish: (path) => finishStroke(open, label, surface, { ...stroke, path }),
      cancel: () => open.cancel(),
    })
  );
}

/** Copying needs pixels to copy. */
function layerSurface(open: OpenDocument, command: BrushCommand): Surface | undefined {
  const surface = currentSurface(open);
  if (!surface?.onMask) return surface;
  toasts.inform(`${labelOf(command)} works on a layer’s pixels, not on its mask.`);
  return undefined;
}

export const brushTool: Tool = {
  ...brushBase('tool.brush'),
  icon: Brush,
  hint: (open) => onMaskHint(open, 'Shift draws lines. Alt picks a colour.'),
  press(open, start) {
    if (start.event.altKey) return pickingDrag(open, start);
    const surface = currentSurface(open);
    return (
      surface && paintingDrag(open, start, 'tool.brush', surface, foregroundInk(open, surface))
    );
  },
};

export const eraserTool: Tool = {
  ...brushBase('tool.eraser'),
  icon: Eraser,
  hint: (open) => (open.editingMask ? 'On the mask: drag to hide.' : '[ and ] change the size.'),
  press(open, start) {
    const surface = currentSurface(open);
    return surface && paintingDrag(open, start, 'tool.eraser', surface, eraserOn(surface));
  },
};

/** A distance in the document as whole pixels of the sheet, so that a copy is never resampled. */
function onSheet({ toDocument }: Surface, distance: Point): Point {
  const toSheet = invert(toDocument);
  const [from, to] = [applyAffine(toSheet, { x: 0, y: 0 }), applyAffine(toSheet, distance)];
  return { x: Math.round(to.x - from.x) + 0, y: Math.round(to.y - from.y) + 0 };
}

const CHOOSE_SOURCE = 'Alt-click the place to copy from.';

export const cloneTool: Tool = {
  ...brushBase('tool.clone'),
  icon: Stamp,
  hint: ({ id }) =>
    marks.cloneSource?.documentId === id ? 'Paint to copy, or click a dot.' : CHOOSE_SOURCE,
  press(open, start) {
    const { position, event } = start;
    const source = cloneSourceOf(open);
    if (event.altKey || event.ctrlKey) pickCloneSource(open, position);
    else if (!source) toasts.inform(CHOOSE_SOURCE);
    else {
      const surface = layerSurface(open, 'tool.clone');
      if (!surface) return undefined;
      const offset = source.offset ?? {
        x: source.point.x - position.x,
        y: source.point.y - position.y,
      };
      marks.cloneSource = { ...source, offset };
      return paintingDrag(open, start, 'tool.clone', surface, {
        kind: 'clone',
        offset: onSheet(surface, offset),
      });
    }
    return undefined;
  },
};

function heal(open: OpenDocument, surface: Surface, stroke: Stroke, done: () => void): void {
  inTurn(
    open,
    async (plan, { engine }) => {
      const layer = findLayer(open.document, surface.layerId);
      const pixels = plan.untransformed.get(surface.layerId);
      if (!layer || !pixels) return;
      const origin = { x: pixels.x - layer.offset.x, y: pixels.y - layer.offset.y };
      const offset = await findHealSource(engine, pixels.at(0), origin, stroke);
      if (!offset)
        throw new UserError(
          'cannot-apply',
          'There is too little of the layer around that spot to heal it from.',
          { nextStep: 'Try a smaller brush.' },
        );
      recordStroke(open, labelOf('tool.heal'), surface, {
        ...stroke,
        ink: { kind: 'heal', offset },
      });
    },
    done,
  );
}

export const healTool: Tool = {
  ...brushBase('tool.heal'),
  icon: Bandage,
  hint: () => 'Cover a blemish, or click a dot.',
  press(open, start) {
    const surface = layerSurface(open, 'tool.heal');
    const stroke =
      surface && beginStroke(open, 'tool.heal', surface, { kind: 'heal', offset: { x: 0, y: 0 } });
    if (!surface || !stroke) return undefined;
    let marked: Path | undefined;
    const mark = (path?: Path): void => {
      marks.healing = [
        ...marks.healing.filter((other) => other !== marked),
        ...(path ? [path] : []),
      ];
      marked = path;
    };
    return followPath(open, start, BRUSHES['tool.heal'], {
      update: mark,
      finish: (path) => heal(open, surface, { ...stroke, path }, mark),
      cancel: mark,
    });
  },
};
