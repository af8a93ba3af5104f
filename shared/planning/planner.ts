import { STILL, type Moment } from '../operations/declaring/keyframes';
import { UserError } from '../base/errors';
import type { Matrix3 } from '../base/geometry/matrix';
import type { Notice, Notices } from '../base/notices';
import type { Engine } from '../engine/engine';
import { usingHeadroom, withoutHeadroom } from '../engine/headroom';
import { sourcePicture, withStorage, type Picture } from '../engine/picture';
import { sharingSource } from '../engine/shared-work';
import { chain, IDENTITY, translation } from '../base/geometry/affine';
import { area as areaOf, rectOf, sameSize, translate, type Rect } from '../base/geometry/rect';
import type { PixelSource } from '../pixels/pixel-source';
import {
  ownValues,
  WHERE,
  type Edit,
  type Operation,
  type Origin,
} from '../operations/declaring/operation';
import type { FileParameter, Parameters, Resolved } from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';
import { readValues } from '../operations/validation';
import { reduce, sizeAtLevel } from '../imaging/passes/reduce';
import { analysesOf } from './analyses';
import { movedAxes, SOURCE_AXES } from '../imaging/plans/axes';
import { completeOperation } from './complete-operation';
import { ParsedFiles } from './parsed-files';
import {
  adopt,
  checkSize,
  createPlan,
  mapPlan,
  mapSlices,
  readTwice,
  type Encoding,
  type Photo,
  type Plan,
} from '../imaging/plans/plan';
import { planSensor } from '../imaging/sensor/plan-sensor';
import { resolveValues } from './resolve-values';
import type { Resources } from './resources';
import { maskedChange, maskOfWhere, type Area, type Limit } from './limiting';
import { planMask } from './marks/plan-mask';

/** A source up to this size is reduced properly even for a preview. */
const SMALL_SOURCE_PIXELS = 2 ** 20;

export interface PlanOptions {
  /** By default, the one frame of a still. */
  readonly moment?: Moment | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Plans a reference that is not a file, such as a layer. Undefined leaves it to the resources. */
  readonly reference?: ((reference: string) => Promise<Plan> | undefined) | undefined;
  /** Takes what operations have to say of their inputs. */
  readonly notices?: Notices | undefined;
  /** For one step of a stack. */
  readonly origin?: Origin | undefined;
}

/** One operation as planned. Tools read it to draw handles. */
export interface PlannedStep {
  readonly input: Plan;
  readonly values: Resolved<Parameters>;
  /** What the operation found out about its input, if it looks first. */
  readonly analysis?: unknown;
  readonly notice?: Notice | undefined;
  readonly output: Plan;
  /** The file that its stack began with. */
  readonly photo?: Photo | undefined;
  /** Its mask, if it is limited to one. */
  readonly area?: Area | undefined;
  /** The projection from a point of `input` to that of `output`, in the coordinates that they stand in. */
  readonly mapping: Matrix3;
}

/** Holds an operation's passes to what it declares about light beyond white. */
function withLightOf(
  { headroom, holdsHues }: Operation,
  input: Picture,
  passes: (input: Picture) => Picture,
): Picture {
  if (headroom === 'uses') return usingHeadroom(input, passes, holdsHues);
  return headroom === 'keeps' ? passes(input) : withoutHeadroom(passes(withoutHeadroom(input)));
}

/** Turns sources and edits into plans. */
export class Planner {
  readonly #files = new ParsedFiles();

  constructor(
    readonly engine: Engine,
    readonly resources: Resources,
  ) {}

  /** A source with fewer frames than the animation repeats. */
  source(source: PixelSource, { moment = STILL }: PlanOptions = {}): Plan {
    if (source.sensor) return planSensor(source, source.sensor);
    const frame = moment.frame % source.frames;
    const build = (level: number): Picture => {
      const whole = sourcePicture(source, frame);
      if (level === 0 || areaOf(source) <= SMALL_SOURCE_PIXELS) return reduce(whole, level);
      for (let cached = level; cached > 0; cached--) {
        const reduced = reduce(whole, cached);
        if (this.engine.holds(reduced)) return reduce(reduced, level - cached);
      }
      // Sampling makes a first preview cost the same for a picture of any size.
      return withStorage(sourcePicture(source, frame, 2 ** level), 'protected');
    };
    const photo = { lens: () => source.lens };
    const plan = { ...createPlan(rectOf(source), build, SOURCE_AXES), photo };
    const { frames } = source;
    const slice = (index: number): Promise<Plan> =>
      Promise.resolve(this.source(source, { moment: { frame: index, frames } }));
    return frames === 1 ? plan : { ...plan, slices: { count: frames, plan: slice } };
  }

  async reference(reference: string, options: PlanOptions = {}): Promise<Plan> {
    return (
      options.reference?.(reference) ?? this.source(await this.resources.image(reference), options)
    );
  }

  async stack(input: Plan, edits: readonly Edit[], options: PlanOptions = {}): Promise<Plan> {
    const source = await this.developed(input, edits, options);
    let [plan, mapping] = [source, IDENTITY];
    for (const edit of edits) {
      const planned = await this.step(plan, edit, { ...options, origin: { source, mapping } });
      [plan, mapping] = [planned.output, chain(mapping, planned.mapping)];
    }
    return plan;
  }

  /** A camera RAW as those of the edits that set its development would have it. Later values win. */
  async developed(source: Plan, edits: readonly Edit[], options: PlanOptions): Promise<Plan> {
    const setting = edits.filter(({ op }) => operationNamed(op).develops);
    const [first] = setting;
    if (!first || !source.photo?.developed) return source;
    const given = Object.fromEntries(setting.flatMap(({ values }) => Object.entries(values)));
    const { values } = await this.#planned(source, { op: first.op, values: given }, options);
    return source.photo.developed(operationNamed(first.op).develops?.(values, given) ?? {});
  }

  /** `given` is the step's own mask, if it has one. That takes the place of the edit's `where`. */
  async step(
    input: Plan,
    edit: Edit,
    options: PlanOptions = {},
    given?: Limit,
  ): Promise<PlannedStep> {
    const where = edit.values[WHERE];
    const limit =
      given ??
      (typeof where === 'string'
        ? { mask: maskOfWhere(where, input, options.moment), matrix: translation(input.x, input.y) }
        : undefined);
    const { title, develops } = operationNamed(edit.op);
    if (limit && develops) {
      throw new UserError(
        'cannot-apply',
        `${title} is for the whole file, and cannot be limited.`,
        {
          nextStep: 'Limit a Develop operation instead.',
        },
      );
    }
    const planned = await (limit
      ? this.#limited(readTwice(input), edit, options, limit)
      : this.#planned(input, edit, options));
    if (operationNamed(edit.op).joinsSlices) return planned;
    const slices = mapSlices(
      input,
      async (slice) => (await this.step(slice, edit, options, given)).output,
    );
    return { ...planned, output: { ...planned.output, slices } };
  }

  /** The mask over `rect`, on a picture whose colours it may read. */
  async area(
    limit: Limit,
    guide: Plan,
    rect: Rect,
    { signal }: PlanOptions,
    encoding: Encoding = guide.at(0),
  ): Promise<Area> {
    const coverage = await planMask(this, limit.mask, rect, encoding, { ...limit, guide, signal });
    return { ...limit, guide, coverage };
  }

  async #limited(
    input: Plan,
    edit: Edit,
    options: PlanOptions,
    limit: Limit,
  ): Promise<PlannedStep> {
    if (operationNamed(edit.op).fillsArea) {
      const area = await this.area(limit, input, input, options);
      return { ...(await this.#planned(input, edit, options, area.coverage)), area };
    }
    const planned = await this.#planned(input, edit, options);
    const area = await this.area(limit, input, planned.output, options);
    return { ...planned, area, output: maskedChange(input, planned.output, area.coverage) };
  }

  async #planned(
    input: Plan,
    edit: Edit,
    options: PlanOptions,
    coverage?: Plan,
  ): Promise<PlannedStep> {
    const { moment = STILL, signal } = options;
    const file = async (parameter: FileParameter, reference: string): Promise<unknown> =>
      this.#files.parse(parameter, await this.resources.file(reference));
    const operation = await completeOperation(edit, file);
    const values = await resolveValues(operation, readValues(operation, ownValues(edit)), {
      input,
      moment,
      file,
      image: async (reference) =>
        mapPlan(await this.reference(reference, options), (picture, level) =>
          adopt(picture, input.at(level)),
        ),
    });
    const analysis = await this.#analyse(operation, input, values, signal, coverage?.at(0));
    const notice = operation.notice?.(analysis);
    if (notice) options.notices?.include(notice);
    const bounds: Rect = {
      x: 0,
      y: 0,
      ...(operation.bounds?.(input, values, analysis) ?? rectOf(input)),
    };
    checkSize(bounds, `The result of ${edit.op}`);

    const placed = translate(bounds, input.x, input.y);
    const own = operation.mapping?.(input, values, bounds, analysis);
    const mapping = own
      ? chain(translation(-input.x, -input.y), own, translation(placed.x, placed.y))
      : IDENTITY;
    const build = (level: number): Picture => {
      const size = sizeAtLevel(bounds, level);
      const full = { input, output: bounds };
      const context = {
        level,
        scale: 2 ** -level,
        size,
        full,
        origin: options.origin,
        analysis,
        frame: moment.frame,
        area: coverage?.at(level),
      };
      const picture = withLightOf(operation, input.at(level), (source) =>
        sharingSource(source, (shared) => operation.passes(shared, values, context)),
      );
      if (!sameSize(picture, size)) throw new Error(`${edit.op} did not keep to its bounds.`);
      return picture;
    };
    const output = createPlan(placed, build, movedAxes(input, mapping, placed));
    return {
      input,
      values,
      analysis,
      notice,
      output,
      mapping,
      photo: options.origin?.source.photo,
    };
  }

  async #analyse(
    operation: Operation,
    input: Plan,
    values: Resolved<Parameters>,
    signal: AbortSignal | undefined,
    mask: Picture | undefined,
  ): Promise<unknown> {
    if (!operation.analyse) return undefined;
    const read = (operation.analysisReads ?? Object.keys(values)).map((name) => {
      const value = values[name];
      return operation.parameters[name]?.type === 'image'
        ? (value as Plan | undefined)?.at(0).key
        : value;
    });
    const slices = input.slices ?? { count: 1, plan: () => Promise.resolve(input) };
    // All the slices are the same whichever of them is being shown.
    const subject = operation.joinsSlices ? await slices.plan(0) : input;
    const key = JSON.stringify([operation.name, subject.at(0).key, read, mask?.key]);
    const analyses = analysesOf(this.engine);
    const known = analyses.get(key);
    if (known) return known.result;
    const context = {
      engine: this.engine,
      fonts: this.resources.fonts,
      signal,
      slices,
      area: mask,
    };
    const result = await operation.analyse(input.at(0), values, context);
    analyses.set(key, { result, bytes: operation.analysisBytes?.(result) ?? 0 });
    return result;
  }
}
