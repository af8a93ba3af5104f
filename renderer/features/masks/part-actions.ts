import { chain, translation } from '@shared/base/geometry/affine';
import { invert } from '@shared/base/geometry/matrix';
import { landing, projectedBounds } from '@shared/base/geometry/projecting';
import type { Point } from '@shared/base/geometry/rect';
import type { CombineMode } from '@shared/document/marks/mask';
import {
  isShape,
  PART_KINDS,
  type DeclaredPart,
  type PartName,
} from '@shared/document/marks/parts';
import { withMadePart, type HeldMask } from '@shared/editing/masks/held-mask';
import { asSelection, storedShape, type Storing } from '@shared/editing/masks/stored-shape';
import { sampleColor } from '@shared/imaging/statistics/sample-color';
import { guideUnder, partOfTerm } from '@shared/planning/limiting';
import type { Planner } from '@shared/planning/planner';
import { inTurn } from '../../editor/in-turn';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { pointPicker } from '../../editor/point-picker.svelte';
import { storeTiles } from '../../platform/store-tiles';
import { maskOverlay } from './overlay.svelte';

/** The shapes that need nothing to be drawn first. */
export const OFFERED_SHAPES = ['linear', 'radial', 'luminance', 'color'] as const;

export function storingFor({ document }: OpenDocument, planner: Planner): Storing {
  return { planner, store: storeTiles, encoding: document };
}

/** Adds a part with its starting values. A range narrows the mask, and a gradient widens it. */
export function addPart(open: OpenDocument, held: HeldMask, kind: PartName): void {
  const { plan, step } = open;
  if (!plan) return;
  const part = partOfTerm({ kind, mode: undefined, values: {} }, plan) as DeclaredPart;
  const { title, readsPicture } = PART_KINDS[kind];
  const mode = isShape(part) ? (readsPicture ? 'intersect' : 'add') : undefined;
  const toMask = chain(translation(plan.x, plan.y), invert(held.toDocument));
  open.edit(`Add ${title}`, held.changedTo(withMadePart(held.shape, part, mode, toMask)));
  if (step) maskOverlay.showFor(step);
}

/** The selection joins the mask, and is then no longer needed. */
export function addSelection(open: OpenDocument, held: HeldMask, mode: CombineMode): void {
  inTurn(open, async (plan, planner) => {
    const { selection } = open.document;
    const matrix = invert(held.toDocument);
    const rect = projectedBounds(
      matrix,
      plan,
      held.area && projectedBounds(invert(held.area.matrix), held.area.coverage),
    );
    if (!selection || !rect) return;
    const shape = await storedShape(storingFor(open, planner), selection, { rect, matrix });
    const change = held.changedTo(withMadePart(held.shape, shape, mode));
    open.edit('Change Mask', (document) => ({ ...change(document), selection: undefined }));
  });
}

/** Makes the selection what the mask covers. */
export function selectMask(
  open: OpenDocument,
  { shape, toDocument, area }: HeldMask,
  label: string,
): void {
  inTurn(open, async (plan, planner) => {
    const guide = area ? guideUnder(area, toDocument, plan) : plan;
    const place = { rect: plan, matrix: toDocument, guide };
    const selection = await asSelection(storingFor(open, planner), shape, place);
    open.edit(label, (document) => ({ ...document, selection }));
  });
}

/** Waits for a click, and gives the colour that the mask reads there. */
export async function pickColor(
  { planner }: OpenDocument,
  { area, toDocument }: HeldMask,
  signal: AbortSignal,
): Promise<string | undefined> {
  const clicked: Point | undefined = await pointPicker.ask(signal);
  if (!clicked || !area || !planner) return undefined;
  const { x, y } = landing(chain(invert(toDocument), area.matrix), clicked);
  return sampleColor(planner.engine, area.guide.at(0), {
    x: x - area.guide.x,
    y: y - area.guide.y,
  });
}
