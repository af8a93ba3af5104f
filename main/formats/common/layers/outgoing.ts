import type { AdjustmentLayer as PsdAdjustment } from 'ag-psd';
import { layerDefaults } from '@shared/document/create';
import { isStyled, rebasedStyling } from '@shared/document/effects/styling';
import type { TextLayer } from '@shared/document/kinds/text';
import { drawnAs, isContent, type AdjustmentLayer, type Layer } from '@shared/document/layer';
import {
  hasEnabledSteps,
  ancestorsOf,
  clippingRuns,
  clipsApart,
  findLayer,
  mapLayers,
  type ClippingRun,
} from '@shared/document/layer-tree';
import type { LayerBase, LayerMask } from '@shared/document/layer-base';
import { declarationOf, isOperationStep, onlyRecolors } from '@shared/document/step';
import type { LayeredFormat } from '@shared/files/formats/formats';
import { enclose, grow, type Rect } from '@shared/base/geometry/rect';
import { gaussianRadius } from '@shared/imaging/passes/gaussian';
import { makeOpaque } from '@shared/imaging/passes/masking';
import { withClipped, withStylingDrawn } from '@shared/planning/layers/compositing';
import type { LayerPlanner } from '@shared/planning/layers/layer-planner';
import type { Matrix3 } from '@shared/base/geometry/matrix';
import { readsPicture } from '@shared/document/marks/mask';
import { concealed } from '@shared/imaging/annotations/conceal';
import { cropOrPadPlan, solidPlan } from '@shared/imaging/plans/placing';
import { planDocument } from '@shared/planning/layers/plan-document';
import { guideUnder } from '@shared/planning/limiting';
import { planMask } from '@shared/planning/marks/plan-mask';
import { maskToDocument } from '@shared/planning/point-mapping';
import { mapPlan, type Plan } from '@shared/imaging/plans/plan';
import type { Planner } from '@shared/planning/planner';
import type { Fill } from '@shared/pixels/color/fill';
import { adjustingOf, type AdjustmentMaker } from './adjusting';
import { liveFill } from './live-fill';
import { hasPath, livePathMask, type PathMask } from './live-mask';
import { liveShape, type LiveShape } from './live-shape';
import { liveText } from './live-text';
import type { Losses } from './losses';
import { everyAlpha } from './pixels';

type Settings = Pick<
  LayerBase,
  'id' | 'name' | 'visible' | 'locked' | 'clipped' | 'blend' | 'opacity' | 'styling'
>;

/** A layer as another program can hold it. Plans and patterns are in the document's coordinates. */
export interface Outgoing extends Settings {
  /** It has one of these three, unless it is an adjustment that goes back as it came. */
  readonly pixels?: Plan;
  readonly layers?: readonly Outgoing[];
  readonly adjustment?: PsdAdjustment;
  readonly passThrough?: boolean;
  /** What the pixels show, if they can be made again from it. A gradient spans the canvas. */
  readonly fill?: Fill | undefined;
  /** What the pixels show, if it can stay text. */
  readonly text?: TextLayer | undefined;
  /** What the pixels show, if they can be drawn again from it. */
  readonly shape?: LiveShape | undefined;
  /** Its plan is not feathered. With a path, the plan is the rest of the mask, or else that path drawn. */
  readonly mask?:
    | (Pick<LayerMask, 'enabled' | 'density' | 'feather'> & {
        plan: Plan;
        path?: PathMask | undefined;
      })
    | undefined;
}

export function flatLayers(pixels: Plan): Outgoing[] {
  return [{ ...settingsOf(layerDefaults('Background')), pixels }];
}

function settingsOf({
  id,
  name,
  visible,
  locked,
  clipped,
  blend,
  opacity,
  styling: own,
  offset,
}: LayerBase): Settings {
  const styling = own && rebasedStyling(own, offset, { x: 0, y: 0 });
  return { id, name, visible, locked, clipped, blend, opacity, styling };
}

/** Whether applying the mask last, as Photoshop does, gives the same picture. */
function maskCanGoLast({ mask, steps }: Layer): boolean {
  const later = mask?.enabled ? steps.slice(mask.stepsBefore) : [];
  return later.every((step) => {
    // An analysis would count the pixels that the mask hides.
    return !step.enabled || (onlyRecolors(step) && !declarationOf(step)?.analyse);
  });
}

/** Keeps what a format can hold of a document's layers, and rasterises the rest. */
export class Translator {
  readonly #rich: boolean;

  /** `layers` has composited the whole document already. */
  constructor(
    format: LayeredFormat,
    private readonly adjustmentOf: AdjustmentMaker | undefined,
    private readonly planner: Planner,
    private readonly layers: LayerPlanner,
    private readonly canvas: Rect,
    private readonly losses: Losses,
    private readonly isIntact: (layer: Layer) => boolean,
  ) {
    this.#rich = format.richLayers === true;
  }

  async list(layers: readonly Layer[]): Promise<Outgoing[]> {
    let list: Outgoing[] = [];
    for (const run of clippingRuns(layers)) {
      if (run.base.kind === 'adjustment')
        list = await this.#overAdjusted(list, run.base, run.clipped);
      else list.push(...(await this.#run(run)));
    }
    return list.map((layer) => this.#anonymous(layer));
  }

  /** Text is named after its words, and even its length says something. */
  #anonymous(outgoing: Outgoing): Outgoing {
    const { id, pixels } = outgoing;
    const { redactor, document } = this.layers;
    if (!pixels || !redactor.touched.has(id) || findLayer(document, id)?.kind !== 'text')
      return outgoing;
    return { ...outgoing, name: 'Redacted text', pixels: cropOrPadPlan(pixels, this.canvas) };
  }

  async #run(run: ClippingRun): Promise<Outgoing[]> {
    const { base, clipped } = run;
    const drawsStyling = !this.#rich && (isStyled(base) || clipsApart(run));
    if (drawsStyling && base.styling?.knockout) this.losses.add('Knockout was left out', base.name);
    if (this.#rich || (clipped.length === 0 && !drawsStyling)) {
      const list = [{ ...(await this.#layer(base)), clipped: false }];
      for (const layer of clipped) list.push(await this.#layer(layer));
      return list;
    }
    if (drawsStyling)
      this.losses.add('Effects and fill opacity were applied to the pixels', base.name);
    const list: Outgoing[] = [
      drawsStyling
        ? { ...settingsOf(base), blend: 'normal', pixels: await withStylingDrawn(this.layers, run) }
        : { ...settingsOf(base), pixels: await withClipped(this.layers, run) },
    ];
    for (const layer of clipped) {
      if (layer.visible) this.losses.add('Clipped layers were merged with their base', layer.name);
      else list.push(await this.#layer(layer));
    }
    return list;
  }

  async #layer(layer: Layer): Promise<Outgoing> {
    if (layer.kind === 'adjustment') {
      // Clipping gives it the base's alpha again.
      return (await this.#liveAdjustment(layer)) ?? this.#adjusted(layer, makeOpaque);
    }
    const { name, mask } = layer;
    if (isContent(layer) && this.layers.redactor.touched.has(layer.id)) {
      this.losses.add('What is redacted was erased, and these layers are plain pixels', name);
      return { ...settingsOf(layer), pixels: await this.layers.layer(layer) };
    }
    if (layer.steps.some(({ enabled }) => !enabled)) {
      this.losses.add('Operations that are switched off were left out', name);
    }
    if (!this.#rich && layer.styling?.effects.length) {
      this.losses.add('Effects that do not show were left out', name);
    }
    const keepsMask = this.#rich && maskCanGoLast(layer);
    if (mask && !keepsMask) {
      this.losses.add(
        mask.enabled
          ? 'Masks were applied to the pixels'
          : 'Masks that are switched off were left out',
        name,
      );
    }
    if (layer.kind === 'group' && !hasEnabledSteps(layer) && (keepsMask || !mask?.enabled)) {
      const area = enclose([this.canvas, await this.layers.layer(layer)]);
      const own = keepsMask ? await this.#mask(layer, area) : undefined;
      return {
        ...settingsOf(layer),
        passThrough: layer.passThrough,
        layers: await this.list(layer.layers),
        mask: own,
      };
    }
    const fill = this.#rich && (keepsMask || !mask) ? liveFill(layer, this.canvas) : undefined;
    const isOldText = layer.kind === 'text' && this.isIntact(layer);
    const text = this.#rich && !isOldText ? liveText(layer, this.losses) : undefined;
    const shape = this.#rich && (keepsMask || !mask) ? liveShape(layer, this.canvas) : undefined;
    const staysLive = isOldText || text !== undefined || shape !== undefined;
    if (layer.kind === 'group') {
      const isolated = layer.passThrough && !hasEnabledSteps(layer);
      this.losses.add(`Groups were merged${isolated ? ', and no longer pass through' : ''}`, name);
    } else if (layer.kind === 'fill') {
      if (!fill && !this.isIntact(layer))
        this.losses.add('Fill layers were turned into pixels', name);
    } else if (drawnAs(layer) && !staysLive && !this.isIntact(layer))
      this.losses.add('Text and shapes were turned into pixels', name);
    const hasOperations = layer.steps.some((step) => step.enabled && isOperationStep(step));
    if (((layer.transform && !fill && !staysLive) || hasOperations) && !this.isIntact(layer)) {
      this.losses.add('Operations and transforms were applied to the pixels', name);
    }
    const bare = keepsMask && mask ? { ...layer, id: `${layer.id} bare`, mask: undefined } : layer;
    const pixels = await this.layers.layer(bare);
    return {
      ...settingsOf(layer),
      pixels,
      fill,
      text,
      shape,
      mask: keepsMask ? await this.#mask(layer, pixels, shape !== undefined) : undefined,
    };
  }

  /** A layer has room for one path, and a shape's outline takes it. */
  async #mask(layer: Layer, covered: Rect, isShape = false): Promise<Outgoing['mask']> {
    const { mask } = layer;
    const matrix = maskToDocument(layer, this.layers);
    if (!mask || !matrix) return undefined;
    const [[xx, xy], [yx, yy]] = matrix;
    const feather = mask.feather && mask.feather * Math.sqrt(Math.abs(xx * yy - xy * yx));
    // The feather reads beyond what the mask covers.
    const area = grow(covered, gaussianRadius(feather ?? 0));
    const guide = readsPicture(mask.shape) ? await this.#guide(layer, matrix, area) : undefined;
    const target = { matrix, isPicture: !layer.transform, guide };
    // A mask that was made with the wand has the shape of what it was made from.
    const covers = await this.layers.redactor.covers(layer, 'output');
    const path = isShape || covers.length > 0 ? undefined : livePathMask(mask, matrix, this.canvas);
    const drawn = path?.rest ?? path?.alone ?? mask.shape;
    if (hasPath(path ? path.rest : mask.shape))
      this.losses.add('Paths in masks were turned into pixels', layer.name);
    const whole = await planMask(this.planner, drawn, area, this.layers.document, target);
    const plan = concealed(
      whole,
      covers.map(({ matrix }) => ({ matrix, color: [0, 0, 0, 1] })),
    );
    return { plan, path, enabled: mask.enabled, density: mask.density, feather };
  }

  /** The colours that the layer's mask reads, in the document's coordinates. */
  async #guide(layer: Layer, matrix: Matrix3, rect: Rect): Promise<Plan> {
    const { masks, document } = this.layers;
    let area = masks.get(layer.id);
    if (!area) {
      // What is hidden has not been planned.
      const holders = new Set([layer, ...ancestorsOf(document, layer.id)].map(({ id }) => id));
      const layers = mapLayers(document.layers, (one) =>
        holders.has(one.id) ? { ...one, visible: true } : one,
      );
      area = (await planDocument(this.planner, { ...document, layers })).masks.get(layer.id);
    }
    return area ? guideUnder(area, matrix, rect) : solidPlan(rect, document);
  }

  async #liveAdjustment(layer: AdjustmentLayer): Promise<Outgoing | undefined> {
    if (this.isIntact(layer))
      return { ...settingsOf(layer), mask: await this.#mask(layer, this.canvas) };
    const adjusting = adjustingOf(layer.steps, this.layers.document, this.planner);
    const { adjustment, caveat } = (await this.adjustmentOf?.(layer.steps, adjusting)) ?? {};
    if (caveat) this.losses.add(caveat, layer.name);
    return (
      adjustment && { ...settingsOf(layer), adjustment, mask: await this.#mask(layer, this.canvas) }
    );
  }

  #adjusted(layer: AdjustmentLayer, finish?: typeof makeOpaque): Outgoing & { pixels: Plan } {
    const plan = this.layers.adjusted.get(layer.id);
    if (!plan) throw new Error(`The adjustment "${layer.name}" was not planned.`);
    this.losses.add('Adjustments became pictures of what they showed', layer.name);
    return {
      ...settingsOf(layer),
      blend: 'normal',
      opacity: 1,
      styling: undefined,
      pixels: finish ? mapPlan(plan, finish) : plan,
    };
  }

  async #overAdjusted(
    below: Outgoing[],
    layer: AdjustmentLayer,
    clipped: readonly Layer[],
  ): Promise<Outgoing[]> {
    const live = await this.#liveAdjustment(layer);
    if (live) {
      const list = [...below, { ...live, clipped: false }];
      for (const one of clipped) list.push(await this.#layer(one));
      return list;
    }
    for (const { name } of clipped)
      this.losses.add('Clipped layers were merged with their base', name);
    const picture = { ...this.#adjusted(layer), clipped: false };
    const pixels = await this.planner.engine.read(picture.pixels.at(0));
    if (!layer.visible || everyAlpha(pixels, (alpha) => alpha === 1)) return [...below, picture];
    // They would show through their own picture.
    this.losses.add('The layers under these adjustments were hidden', layer.name);
    return [...below.map((lower) => ({ ...lower, visible: false })), picture];
  }
}
