import { onto } from '../../base/geometry/affine';
import { clamp, contains, enclose, grow, intersect, translate } from '../../base/geometry/rect';
import type { Rect } from '../../base/geometry/rect';
import type { Notice } from '../../base/notices';
import type { Document } from '../../document/document';
import type { Layer } from '../../document/layer';
import { transformLayer } from '../../document/layer-geometry';
import { allLayers, findLayer, updateLayer } from '../../document/layer-tree';
import { LayerPlanner } from '../../planning/layers/layer-planner';
import { shownBounds } from '../../planning/layers/plan-styling';
import type { Planner, PlanOptions } from '../../planning/planner';
import { redrawnLayer } from './redrawing';

/** Of the canvas's shorter side. */
const MARGIN = 0.03;
const MOST_TRIES = 4;
const MOST_QUOTED = 40;

type TextLayer = Extract<Layer, { kind: 'text' }>;

interface Measured {
  readonly layer: TextLayer;
  readonly was: Rect;
  readonly now: Rect;
}

/** The nearest place for the box in the room, at the largest size that fits. */
function within(box: Rect, room: Rect): Rect {
  const scale = Math.min(1, room.width / box.width, room.height / box.height);
  const [width, height] = [box.width * scale, box.height * scale];
  const x = clamp(box.x + (box.width - width) / 2, room.x, room.x + room.width - width);
  const y = clamp(box.y + (box.height - height) / 2, room.y, room.y + room.height - height);
  return { x: Math.round(x), y: Math.round(y), width, height };
}

function crowded({ text }: TextLayer, outcome: string): Notice {
  const quoted = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
  return {
    code: 'text-crowded',
    message: `The text “${quoted.replace(/\s+/g, ' ')}” ${outcome}.`,
    nextStep: 'Shorten it, or give it more room in the template.',
  };
}

/**
 * `filled` is `designed` with other words in some text layers. None of them may be cut off by the
 * canvas where the design's words were not.
 */
export async function keepTextInside(
  planner: Planner,
  designed: Document,
  filled: Document,
  options: PlanOptions,
): Promise<{ document: Document; notices: Notice[] }> {
  const { canvas } = filled;
  if (canvas === 'layer' || filled === designed) return { document: filled, notices: [] };
  const boxOf = async (document: Document, layer: Layer): Promise<Rect> => {
    const plan = await new LayerPlanner(planner, document, options).layer(layer);
    return translate(await shownBounds(planner.engine, plan, options.signal), 0, 0);
  };
  const texts: Measured[] = [];
  for (const layer of allLayers(filled.layers)) {
    const before = findLayer(designed, layer.id);
    if (layer.kind !== 'text' || !layer.visible || !before || !layer.text.trim()) continue;
    const was = await boxOf(designed, before);
    texts.push({ layer, was, now: before === layer ? was : await boxOf(filled, layer) });
  }

  let document = filled;
  const notices: Notice[] = [];
  const inner = grow(canvas, -Math.ceil(MARGIN * Math.min(canvas.width, canvas.height)));
  const placed: Measured[] = [];
  for (const text of texts) {
    const room = enclose([inner, text.was]);
    let { layer, now }: { layer: Layer; now: Rect } = text;
    if (!contains(enclose([canvas, text.was]), now)) {
      const outcome = within(now, room).width < now.width ? 'made smaller' : 'moved';
      notices.push(crowded(text.layer, `was ${outcome} to stay on the canvas`));
      // Small letters keep to whole pixels, so they do not shrink evenly.
      for (let tries = 0; tries < MOST_TRIES && !contains(room, now); tries++) {
        const place = within(now, grow(room, -tries));
        const matrix = onto(now, place);
        const moved: Layer =
          redrawnLayer(layer, matrix, place.width / now.width) ?? transformLayer(layer, matrix);
        document = updateLayer(document, layer.id, () => moved);
        [layer, now] = [moved, await boxOf(document, moved)];
      }
    }
    placed.push({ ...text, now });
  }
  for (const [index, one] of placed.entries()) {
    const other = placed
      .slice(index + 1)
      .find(({ was, now }) => intersect(now, one.now) && !intersect(was, one.was));
    if (other) notices.push(crowded(one.layer, 'runs into other text'));
  }
  return { document, notices };
}
