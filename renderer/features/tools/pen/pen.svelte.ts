import { chain, translation } from '@shared/base/geometry/affine';
import { invert, type Matrix3 } from '@shared/base/geometry/matrix';
import { landing } from '@shared/base/geometry/projecting';
import { scaling } from '@shared/base/geometry/projection';
import { wholePoint, type Point, type Rect } from '@shared/base/geometry/rect';
import { isLimited } from '@shared/document/step';
import { pathOfLayer, pathsOfMask, type HeldPath } from '@shared/editing/paths/held-path';
import { knotOf, type KnotPlace } from '@shared/editing/paths/path-edits';
import { handlesAround, pathHit } from '@shared/editing/paths/path-picking';
import type { HandlePlace, PathHit } from '@shared/editing/paths/path-picking';
import { PLAIN_LINE, type Paintwork } from '@shared/imaging/shapes/paintwork';
import { projectPath, type BezierPath, type PathOperation } from '@shared/imaging/shapes/path';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { activeMask } from '../../masks/active-mask';
import { LayerStyle } from '../options/layer-style.svelte';
import { startingStroke } from '../shape/shape-style';

/** In CSS pixels. */
const REACH = 7;
/** Up to this zoom, points land on whole pixels, so that level edges are sharp. */
const MOST_SCALE_ROUNDED = 2;
/** With more chosen than this, their handles would hide the path. */
const MOST_WITH_HANDLES = 24;

/** What is chosen of a path. It is no part of the document, so an undo may leave it behind. */
interface Focus {
  readonly key: string;
  readonly places: readonly KnotPlace[];
  /** The subpath that a click adds to, for as long as it is open. */
  readonly drawing?: number | undefined;
}

class Pen {
  /** Whether a new path is painted, or only an outline for a selection or a mask. */
  makes = $state<'shape' | 'outline'>('shape');
  /** What a new outline does when no key is held. */
  operation = $state<PathOperation | 'layer'>('layer');
  focus = $state.raw<Focus>();
  /** On the screen. */
  marquee = $state.raw<Rect>();
}

export const pen = new Pen();

export const pathStyle = new LayerStyle<Paintwork>(
  'Change Path',
  (open) => ({
    fill: 'transparent',
    ...startingStroke(open),
    line: { ...PLAIN_LINE, position: 'center' },
  }),
  ({ layer }) => (layer.kind === 'path' ? layer : undefined),
);

/** Edit Points takes up shapes too, which become paths only when a point is changed. */
export const editedStyle = new LayerStyle<Paintwork>(
  'Change Path',
  (open) => pathStyle.forNewLayer(open),
  ({ layer }) => (layer.kind === 'path' || layer.kind === 'shape' ? layer : undefined),
);

/** Those of the mask that is being edited, or else the selected layer's own. */
export function pathsAtHand(open: OpenDocument): HeldPath[] {
  const { layer, step, plan } = open;
  const mask = activeMask(open);
  const masks = mask ? pathsOfMask(mask, step && isLimited(step) ? step.id : layer.id) : [];
  const own = masks.length > 0 ? undefined : pathOfLayer(layer, plan);
  return own ? [own] : masks;
}

/** A path as the tools show it. */
export interface ShownPath extends HeldPath {
  readonly toScreen: Matrix3;
  readonly onScreen: BezierPath;
  readonly places: readonly KnotPlace[];
  readonly handles: readonly HandlePlace[];
  /** The last knot of the subpath that is being drawn. */
  readonly tip: KnotPlace | undefined;
}

export function shownAs({ view }: OpenDocument, held: HeldPath): ShownPath {
  const { key, path, toDocument } = held;
  const origin = view.toScreen({ x: 0, y: 0 });
  const toScreen = chain(toDocument, scaling(view.scale), translation(origin.x, origin.y));
  const { places: chosen = [], drawing = -1 } = pen.focus?.key === key ? pen.focus : {};
  const drawn = path[drawing];
  const tip =
    drawn?.closed === false ? { subpath: drawing, index: drawn.knots.length - 1 } : undefined;
  const places = tip ? [tip] : chosen.filter((place) => knotOf(path, place));
  const handles = places.length > MOST_WITH_HANDLES ? [] : handlesAround(path, places);
  return { ...held, toScreen, onScreen: projectPath(path, toScreen), places, handles, tip };
}

export function shownPath(open: OpenDocument): ShownPath | undefined {
  const paths = pathsAtHand(open);
  const held = paths.find(({ key }) => key === pen.focus?.key) ?? paths.at(-1);
  return held && shownAs(open, held);
}

export function hitOn({ onScreen, handles }: ShownPath, screen: Point): PathHit | undefined {
  return pathHit(onScreen, handles, screen, REACH);
}

export function choose(
  { key }: Pick<HeldPath, 'key'>,
  places: readonly KnotPlace[],
  drawing?: number,
): void {
  pen.focus = { key, places, drawing };
}

/** From the document to the path's own coordinates. */
export function ownPoint({ toDocument }: Pick<HeldPath, 'toDocument'>, position: Point): Point {
  return landing(invert(toDocument), position);
}

export function tidied({ view }: OpenDocument, position: Point): Point {
  return view.scale > MOST_SCALE_ROUNDED ? position : wholePoint(position);
}
