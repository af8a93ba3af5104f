import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly } from '../../base/geometry/projecting';
import { referencedLayer, type Document } from '../../document/document';
import type { ContentLayer } from '../../document/kinds';
import type { ContentContext } from '../../document/kinds/kind';
import { contentKindOf, isContent, type GroupLayer, type Layer } from '../../document/layer';
import { canvasUnder, intoStack, layerMatrix, outOfStack } from '../../document/layer-geometry';
import { isUnaltered } from '../../document/layer-edits';
import { patternsOf, shownEffects, styledBounds } from '../../document/effects/styling';
import { featheredShape } from '../../document/mask-edits';
import { findLayer } from '../../document/layer-tree';
import { originalSource } from '../../document/references';
import { declarationOf, isOperationStep, isPaintStep, type Step } from '../../document/step';
import { movesPoints } from '../../document/step-geometry';
import { UserError } from '../../base/errors';
import { chain, IDENTITY, onto } from '../../base/geometry/affine';
import { enclose, translate, type Rect } from '../../base/geometry/rect';
import { planRedrawn } from './plan-drawing';
import { planPaint } from './plan-paint';
import { applyMask } from '../../imaging/passes/masking';
import { compositeLayers } from './compositing';
import { maskedChange, type Area, type Limit } from '../limiting';
import { laysGradient, shownBounds, styledOver, type Meeting } from './plan-styling';
import { planSpots } from './plan-spots';
import { NO_REDACTOR, Redactor } from './redacting';
import { Trail } from './trail';
import { cropOrPadPlan, transformPlan } from '../../imaging/plans/placing';
import { adopt, keptInCache, mapPlan, readTwice, type Plan } from '../../imaging/plans/plan';
import type { Pattern } from '../../pixels/color/pattern';
import { maskToDocument } from '../point-mapping';
import type { PlannedStep, Planner, PlanOptions } from '../planner';

export interface DocumentPlanOptions extends Omit<PlanOptions, 'reference'> {
  /** The id of the step or layer being edited. What it works on is kept in the cache. */
  readonly focus?: string | undefined;
}

/** Plans the layers of one document, each once, however many steps use it as a source. */
export class LayerPlanner {
  readonly layers = new Map<string, Plan>();
  readonly untransformed = new Map<string, Plan>();
  readonly masks = new Map<string, Area>();
  /** By the id of an adjustment: what is below it, once adjusted. */
  readonly adjusted = new Map<string, Plan>();
  /** By the id of a layer that is not clipped: what it is blended with. */
  readonly backdrops = new Map<string, Plan>();
  readonly steps = new Map<string, PlannedStep>();
  readonly placements = new Map<string, Matrix3>();
  readonly redactor: Redactor;
  readonly #underway = new Set<string>();
  readonly #planner: Planner;
  readonly #original: string | undefined;
  readonly #options: DocumentPlanOptions & PlanOptions;

  constructor(
    planner: Planner,
    readonly document: Document,
    options: DocumentPlanOptions = {},
    redactor?: Redactor,
  ) {
    this.redactor = redactor ?? new Redactor(document, () => this.#unredactedSteps());
    this.#planner = planner;
    this.#original = originalSource(document);
    this.#options = { ...options, reference: this.reference };
  }

  /** For `PlanOptions`, so that edits outside the document can name its layers too. */
  readonly reference = (reference: string): Promise<Plan> | undefined => {
    const id = referencedLayer(reference);
    if (id === undefined) return undefined;
    const layer = findLayer(this.document, id);
    if (!layer)
      throw new UserError('cannot-apply', 'An operation uses a layer that has been deleted.');
    return this.layer(layer);
  };

  /** The layer on its own. A group is isolated. */
  async layer(layer: Layer): Promise<Plan> {
    const known = this.layers.get(layer.id);
    if (known) return known;
    if (layer.kind === 'adjustment') {
      throw new UserError(
        'cannot-apply',
        `The adjustment layer "${layer.name}" has no pixels of its own.`,
      );
    }
    if (this.#underway.has(layer.id)) {
      throw new UserError(
        'cannot-apply',
        `The layer "${layer.name}" is used as a source by its own operations.`,
      );
    }
    this.#underway.add(layer.id);
    const own = await (layer.kind === 'group' ? this.#group(layer) : this.#content(layer));
    // The edge of a mask, or of a turned cover, would still show within the redaction.
    const plan = isUnaltered(layer) ? own : await this.redactor.redact(layer, own);
    this.layers.set(layer.id, plan);
    return plan;
  }

  /** `source`, which is the layer with whatever is clipped to it, over `below` with its styling. */
  async styled(layer: Layer, source: Plan, below: Plan, meeting: Meeting = {}): Promise<Plan> {
    const hasEffects = shownEffects(layer).length > 0;
    const [silhouette, rim] = hasEffects
      ? [await this.variant(layer, 'silhouette'), await this.variant(layer, 'rim')]
      : [];
    const own = silhouette ?? (await this.layer(layer));
    const measures = layer.visible && laysGradient(layer);
    const box = measures ? await shownBounds(this.#planner.engine, own, this.#options.signal) : own;
    const tiles = new Map<string, Plan>();
    for (const pattern of patternsOf(layer)) tiles.set(pattern.source, await this.tile(pattern));
    return styledOver(below, source, layer, { ...meeting, box, tiles, silhouette, rim });
  }

  /** What the layer's kind gives for that name, as large as the layer. */
  async variant(layer: Layer, name: 'silhouette' | 'rim'): Promise<Plan | undefined> {
    const own = await this.layer(layer);
    const isPlain =
      !layer.steps.some(({ enabled }) => enabled) && !this.redactor.touched.has(layer.id);
    const other = isPlain && isContent(layer) && contentKindOf(layer)[name]?.(layer);
    if (!other) return undefined;
    // A rim is laid on the layer, which its mask has cut already.
    const mask = name === 'rim' ? undefined : layer.mask;
    return cropOrPadPlan(await this.layer({ ...other, id: `${layer.id} ${name}`, mask }), own);
  }

  /** A pattern's picture, in the document's profile. */
  async tile({ source }: Pattern): Promise<Plan> {
    const plan = await this.#planner.reference(source, this.#options);
    return mapPlan(plan, (picture) => adopt(picture, this.document));
  }

  /** Whether the layer is being edited, or holds what is. */
  hasFocus(layer: Layer): boolean {
    return (
      [layer, ...layer.steps].some(({ id }) => id === this.#options.focus) ||
      (layer.kind === 'group' && layer.layers.some((child) => this.hasFocus(child)))
    );
  }

  /** Applies those of an adjustment's steps that are on. */
  stack(layer: Layer, input: Plan): Promise<Plan> {
    return this.#steps(layer, layer.steps, input, this.#trail(layer, input));
  }

  /** The mask over what is below, if it is switched on, of a layer that has no pixels for it to follow. */
  async mask(layer: Layer, below: Plan): Promise<Plan | undefined> {
    // A group's own picture has been planned, and it is that which the mask was drawn on.
    const placement = this.placements.get(layer.id) ?? layer.mask?.placement;
    return placement && this.#mask(layer, chain(placement, intoStack(layer)), below);
  }

  /** The layer without its mask, and that mask over `below`. Undefined if the two cannot be parted. */
  async unmasked(layer: Layer, below: Plan): Promise<{ bare: Layer; coverage: Plan } | undefined> {
    await this.layer(layer);
    const matrix = maskToDocument(layer, this);
    // A redaction would not know the bare one.
    if (!matrix || this.redactor.touched.has(layer.id)) return undefined;
    const id = `${layer.id} bare`;
    const coverage = await this.#mask({ ...layer, id }, matrix, below);
    return coverage && { bare: { ...layer, id, mask: undefined }, coverage };
  }

  async #mask(layer: Layer, matrix: Matrix3, guide: Plan): Promise<Plan | undefined> {
    if (!layer.mask) return undefined;
    const limit = { mask: featheredShape(layer.mask), matrix, isPicture: !layer.transform };
    const area = await this.#planner.area(
      limit,
      readTwice(guide),
      guide,
      this.#options,
      this.document,
    );
    this.masks.set(layer.id, area);
    return layer.mask.enabled ? area.coverage : undefined;
  }

  async #unredactedSteps(): Promise<ReadonlyMap<string, PlannedStep>> {
    const { canvas, layers } = this.document;
    const bare = new LayerPlanner(this.#planner, this.document, this.#options, NO_REDACTOR);
    const [first] = layers;
    const rect = canvas === 'layer' ? first && (await bare.layer(first)) : canvas;
    if (rect) await compositeLayers(bare, layers, rect);
    return bare.steps;
  }

  #trail(layer: Layer, source: Plan): Trail {
    return new Trail(this.#planner, this.#options, source, intoStack(layer));
  }

  /** From the mask of a layer or a step to `present`, which is where the trail has got to. */
  async #place({ id, mask }: Layer | Step, trail: Trail, present: Plan): Promise<Matrix3> {
    const { placement } = await trail.locate(mask ?? {}, present);
    this.placements.set(id, placement);
    return trail.matrixOf(placement);
  }

  /** What the trail's steps give without their geometry. Undefined if they have none, or need it. */
  async #uncut(layer: Layer, trail: Trail): Promise<Plan | undefined> {
    if (!trail.steps.some(movesPoints)) return undefined;
    const steps = trail.steps.map((step) =>
      movesPoints(step) ? { ...step, enabled: false } : step,
    );
    const mask = layer.mask && layer.mask.stepsBefore <= steps.length ? layer.mask : undefined;
    const apart = new LayerPlanner(this.#planner, this.document, this.#options, this.redactor);
    try {
      return await apart.#maskedStack({ ...layer, steps, mask }, trail.source);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  async #step(
    layer: Layer,
    step: Step,
    input: Plan,
    trail: Trail,
    limit: Limit | undefined,
  ): Promise<PlannedStep> {
    const origin = { source: trail.source, mapping: trail.mapping };
    if (isOperationStep(step))
      return this.#planner.step(input, step, { ...this.#options, origin }, limit);
    const uncut = (): Promise<Plan | undefined> => this.#uncut(layer, trail);
    const planned = await (isPaintStep(step)
      ? planPaint(this.#planner, input, step, trail, this.document)
      : planSpots(this.#planner, input, step, { trail, uncut }, this.document));
    if (!limit) return planned;
    const area = await this.#planner.area(limit, input, planned.output, this.#options);
    return { ...planned, area, output: maskedChange(input, planned.output, area.coverage) };
  }

  async #steps(layer: Layer, steps: readonly Step[], input: Plan, trail: Trail): Promise<Plan> {
    let plan = input;
    for (const step of steps) {
      const placed = step.mask && (await this.#place(step, trail, plan));
      if (!step.enabled) {
        trail.pass(step, plan);
        continue;
      }
      const before =
        step.id === this.#options.focus ? keptInCache(plan) : step.mask ? readTwice(plan) : plan;
      const turn = isOperationStep(step) && step.turn;
      const unturned = turn ? transformPlan(before, invert(turn)) : before;
      const limit = step.mask &&
        placed && {
          mask: step.mask.shape,
          matrix: turn ? chainExactly(placed, invert(turn)) : placed,
          isPicture: !layer.transform,
        };
      const own = await this.#step(layer, step, unturned, trail, limit);
      const planned = turn
        ? { ...own, mapping: chainExactly(invert(turn), own.mapping, turn) }
        : own;
      this.steps.set(step.id, planned);
      trail.pass(step, plan, planned);
      plan = turn ? transformPlan(planned.output, turn) : planned.output;
      // Paint, an inset or a kernel can bring something new under a redaction.
      if (!movesPoints(step) && !declarationOf(step)?.recolors)
        plan = await this.redactor.redact(layer, plan, trail.mapping);
    }
    return plan;
  }

  async #maskedStack(layer: Layer, input: Plan): Promise<Plan> {
    const { stepsBefore = 0, density = 1 } = layer.mask ?? {};
    const trail = this.#trail(layer, input);
    const early = await this.#steps(layer, layer.steps.slice(0, stepsBefore), input, trail);
    const coverage =
      layer.mask && (await this.#mask(layer, await this.#place(layer, trail, early), early));
    const masked = coverage
      ? mapPlan(early, (picture, level) => applyMask(picture, coverage.at(level), density))
      : early;
    return this.#steps(layer, layer.steps.slice(stepsBefore), masked, trail);
  }

  async #content(layer: ContentLayer): Promise<Plan> {
    const { x, y } = layer.offset;
    const context: ContentContext = {
      encoding: this.document,
      canvas: canvasUnder(layer, this.document.canvas),
      fonts: this.#planner.resources.fonts,
      picture: (reference) => this.#planner.reference(reference, this.#options),
    };
    const content = await contentKindOf(layer).plan(layer, context);
    const edits = layer.steps.filter(isOperationStep).filter(({ enabled }) => enabled);
    const source = await this.#planner.developed(content, edits, this.#options);
    const adopted = mapPlan(source, (picture) => adopt(picture, this.document));
    const isOriginal = layer.kind === 'image' && layer.source === this.#original;
    const axes = isOriginal ? source.axes : undefined;
    const placed = { ...adopted, ...translate(source, x, y), axes, photo: source.photo };
    const input = await this.redactor.redact(layer, placed, IDENTITY);
    const plan = await this.#maskedStack(layer, input);
    this.untransformed.set(layer.id, plan);
    const mask = layer.mask?.enabled ? this.masks.get(layer.id) : undefined;
    const redact = (drawn: Plan): Promise<Plan> =>
      this.redactor.redact(layer, drawn, onto(placed, drawn));
    const isPlain = input === placed && !layer.steps.some(({ enabled }) => enabled);
    const atOwnSize = { content, result: plan, steps: this.steps, mask, isPlain, redact };
    const redrawn = await planRedrawn(
      this.#planner,
      layer,
      atOwnSize,
      this.document,
      this.#options,
    );
    if (!layer.transform && !redrawn) return plan;
    const isBare = isPlain && !mask;
    const direct =
      isBare && (await contentKindOf(layer).placed?.(layer, context, layerMatrix(layer)));
    if (direct) return readTwice(mapPlan(direct, (picture) => adopt(picture, this.document)));
    const resampled = transformPlan(plan, outOfStack(layer));
    // Stored, it is resampled once however often the layers around it change.
    return readTwice(
      redrawn ? { ...cropOrPadPlan(redrawn, resampled), axes: resampled.axes } : resampled,
    );
  }

  async #group(group: GroupLayer): Promise<Plan> {
    const parts: Rect[] = [];
    for (const layer of group.layers) {
      if (layer.visible && layer.kind !== 'adjustment')
        parts.push(styledBounds(layer, await this.layer(layer)));
    }
    const bounds = parts.length > 0 ? enclose(parts) : { ...group.offset, width: 1, height: 1 };
    return this.#maskedStack(group, await compositeLayers(this, group.layers, bounds));
  }
}
