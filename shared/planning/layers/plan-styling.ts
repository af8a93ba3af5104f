import { grow, intersect, rectOf, translate, type Rect } from '../../base/geometry/rect';
import { EFFECT_NAMES, effectKind, type EffectName } from '../../document/effects';
import { NO_STYLING, shownEffects, styledBounds } from '../../document/effects/styling';
import type { Layer } from '../../document/layer';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { blendCoated, type Coat } from '../../imaging/effects/coats';
import { outlineOf } from '../../imaging/effects/fields';
import { cutOut } from '../../imaging/passes/overlay';
import { fillPlan } from '../../imaging/plans/filling';
import { originIn } from '../../imaging/plans/placing';
import { mapPlan, readTwice, type Plan } from '../../imaging/plans/plan';
import { tiledPlan } from '../../imaging/plans/tiling';
import { contentBounds } from '../../imaging/statistics/content-bounds';
import type { Fill } from '../../pixels/color/fill';
import type { Pattern } from '../../pixels/color/pattern';
import { analysesOf } from '../analyses';

/** Around the pixels that are more than half opaque, as in Photoshop, or else around any that show. */
export async function shownBounds(
  engine: Engine,
  plan: Plan,
  signal: AbortSignal | undefined,
): Promise<Rect> {
  const picture = plan.at(0);
  const [analyses, key] = [analysesOf(engine), `shown ${picture.key}`];
  const above = (tolerance: number): Promise<Rect | undefined> =>
    contentBounds(engine, picture, { border: [0, 0, 0, 0], tolerance, signal });
  const known = picture.opaque ? rectOf(plan) : (analyses.get(key)?.result as Rect | undefined);
  const found = known ?? (await above(0.5)) ?? (await above(0)) ?? rectOf(plan);
  analyses.set(key, { result: found, bytes: 0 });
  return translate(found, plan.x, plan.y);
}

export function laysGradient(layer: Layer): boolean {
  return shownEffects(layer).some((effect) =>
    Object.values(effect).some((value) => value && typeof value === 'object' && 'colors' in value),
  );
}

/** How a layer meets what is below it. `Coating` explains each. */
export interface Meeting {
  readonly clipped?: boolean | undefined;
  readonly floor?: Plan | undefined;
  readonly faceOnly?: boolean | undefined;
  readonly face?: Plan | undefined;
}

interface Placing extends Meeting {
  /** What gradients span. */
  readonly box: Rect;
  /** The pictures of its patterns, by reference. */
  readonly tiles: ReadonlyMap<string, Plan>;
  /** `ContentKind` explains these. */
  readonly silhouette: Plan | undefined;
  readonly rim: Plan | undefined;
}

function isOverRim(name: EffectName): boolean {
  return EFFECT_NAMES.indexOf(name) > EFFECT_NAMES.indexOf('color-overlay');
}

function rimCoat(rim: Picture, margin: number, opacity: number): Coat {
  const paint = cutOut(rim, grow(rectOf(rim), margin));
  return { stage: 'interior', side: 'inside', paint, blend: 'normal', opacity };
}

/** `source` over `below`, with the effects, fill opacity, blend mode and opacity of `layer`. */
export function styledOver(
  below: Plan,
  source: Plan,
  layer: Layer,
  { box, tiles, silhouette, rim, clipped = false, floor, face, faceOnly }: Placing,
): Plan {
  if (!intersect(below, styledBounds(layer, source))) return below;
  const { fillOpacity, groupsInterior } = layer.styling ?? NO_STYLING;
  const effects = shownEffects(layer).map((values) => ({ values, kind: effectKind(values.kind) }));
  const reaches = effects.flatMap(({ kind, values }) => [
    kind.spill(values),
    kind.reach?.(values) ?? 0,
  ]);
  const shared = effects.length > 0 ? readTwice(source) : source;
  const edge = silhouette && readTwice(silhouette);
  const plan = mapPlan(below, (backdrop, level) => {
    const scale = 2 ** -level;
    // Passes repeat the pixels at their edges, so those must be clear.
    const margin = effects.length > 0 ? Math.ceil(Math.max(...reaches) * scale) + 2 : 0;
    const picture = shared.at(level);
    const paint = (fill: Fill, beyond = 0): typeof picture =>
      fillPlan(fill, grow(source, margin / scale), backdrop, grow(box, beyond)).at(level);
    const tile = ({ source: reference, offset, ...tiling }: Pattern): typeof picture => {
      const own = tiles.get(reference);
      if (!own) throw new Error(`The pattern of "${layer.name}" was not loaded.`);
      const start = { x: offset.x + layer.offset.x, y: offset.y + layer.offset.y };
      return tiledPlan(own, { ...tiling, offset: start }, grow(source, margin / scale)).at(level);
    };
    const context = { shape: outlineOf(edge?.at(level) ?? picture, margin), scale, paint, tile };
    const coatsOf = (over: boolean): Coat[] =>
      effects
        .filter(({ values }) => isOverRim(values.kind) === over)
        .flatMap(({ kind, values }) => kind.coats(values, context));
    const lower = coatsOf(false);
    const isCovered = rim && lower.some(({ stage }) => stage === 'interior');
    const again = isCovered
      ? [rimCoat(rim.at(level), margin, groupsInterior ? 1 : fillOpacity)]
      : [];
    return blendCoated(backdrop, picture, {
      origin: originIn(below, source, level),
      margin,
      coats: [...lower, ...again, ...coatsOf(true)],
      silhouette: edge?.at(level),
      blend: layer.blend,
      opacity: layer.opacity,
      fillOpacity,
      groupsInterior,
      clipped,
      limits: layer.styling,
      floor: floor?.at(level),
      face: face?.at(level),
      faceOnly,
    });
  });
  return { ...plan, axes: below.axes ?? source.axes };
}
