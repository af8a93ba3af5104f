import { STILL, type Moment } from '../operations/declaring/keyframes';
import type { Matrix3 } from '../base/geometry/matrix';
import type { Engine } from '../engine/engine';
import { usingHeadroom, withoutHeadroom } from '../engine/headroom';
import { sourcePicture, withStorage, type Picture } from '../engine/picture';
import { chain, IDENTITY, translation } from '../base/geometry/affine';
import { area, rectOf, sameSize, translate, type Rect } from '../base/geometry/rect';
import type { PixelSource } from '../pixels/pixel-source';
import type { Fonts } from '../imaging/lettering/lettering';
import type { Edit, Operation } from '../operations/declaring/operation';
import type {
  FileParameter,
  LoadedFile,
  Parameters,
  Resolved,
} from '../operations/declaring/parameters';
import { readValues } from '../operations/validation';
import { reduce, sizeAtLevel } from '../imaging/passes/reduce';
import { analysesOf } from './analyses';
import { movedAxes, SOURCE_AXES } from '../imaging/plans/axes';
import { completeOperation } from './complete-operation';
import { ParsedFiles } from './parsed-files';
import { adopt, checkSize, createPlan, mapPlan, mapSlices, type Plan } from '../imaging/plans/plan';
import { resolveValues } from './resolve-values';

/** A source up to this size is reduced properly even for a preview. */
const SMALL_SOURCE_PIXELS = 2 ** 20;

/** Loads what references name: paths on the command line, assets in the editor. */
export interface Resources {
  image(reference: string): Promise<PixelSource>;
  /** Asked for every plan that uses the file, so it should keep what it has read. */
  file(reference: string): Promise<LoadedFile>;
  readonly fonts: Fonts;
}

export interface PlanOptions {
  /** By default, the one frame of a still. */
  readonly moment?: Moment | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Plans a reference that is not a file, such as a layer. Undefined leaves it to the resources. */
  readonly reference?: ((reference: string) => Promise<Plan> | undefined) | undefined;
}

/** One operation as planned. Tools read it to draw handles. */
export interface PlannedStep {
  readonly input: Plan;
  readonly values: Resolved<Parameters>;
  /** What the operation found out about its input, if it looks first. */
  readonly analysis?: unknown;
  readonly output: Plan;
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
    const frame = moment.frame % source.frames;
    const build = (level: number): Picture => {
      const whole = sourcePicture(source, frame);
      if (level === 0 || area(source) <= SMALL_SOURCE_PIXELS) return reduce(whole, level);
      for (let cached = level; cached > 0; cached--) {
        const reduced = reduce(whole, cached);
        if (this.engine.holds(reduced)) return reduce(reduced, level - cached);
      }
      // Sampling makes a first preview cost the same for a picture of any size.
      return withStorage(sourcePicture(source, frame, 2 ** level), 'protected');
    };
    const plan = createPlan(rectOf(source), build, SOURCE_AXES);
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
    let plan = input;
    for (const edit of edits) plan = (await this.step(plan, edit, options)).output;
    return plan;
  }

  async step(input: Plan, edit: Edit, options: PlanOptions = {}): Promise<PlannedStep> {
    const { moment = STILL, signal } = options;
    const file = async (parameter: FileParameter, reference: string): Promise<unknown> =>
      this.#files.parse(parameter, await this.resources.file(reference));
    const operation = await completeOperation(edit, file);
    const values = await resolveValues(operation, readValues(operation, edit.values), {
      input,
      moment,
      file,
      image: async (reference) =>
        mapPlan(await this.reference(reference, options), (picture, level) =>
          adopt(picture, input.at(level)),
        ),
    });
    const analysis = await this.#analyse(operation, input, values, signal);
    const bounds: Rect = {
      x: 0,
      y: 0,
      ...(operation.bounds?.(input, values, analysis) ?? rectOf(input)),
    };
    checkSize(bounds, `The result of ${edit.op}`);

    const placed = translate(bounds, input.x, input.y);
    const own = operation.mapping?.(input, values, bounds);
    const mapping = own
      ? chain(translation(-input.x, -input.y), own, translation(placed.x, placed.y))
      : IDENTITY;
    const build = (level: number): Picture => {
      const size = sizeAtLevel(bounds, level);
      const full = { input, output: bounds };
      const context = { level, scale: 2 ** -level, size, full, analysis, frame: moment.frame };
      const picture = withLightOf(operation, input.at(level), (source) =>
        operation.passes(source, values, context),
      );
      if (!sameSize(picture, size)) throw new Error(`${edit.op} did not keep to its bounds.`);
      return picture;
    };
    const output = createPlan(placed, build, movedAxes(input, mapping, placed));
    if (operation.joinsSlices) return { input, values, analysis, output, mapping };
    const slices = mapSlices(input, (slice) => this.stack(slice, [edit], options));
    return { input, values, analysis, output: { ...output, slices }, mapping };
  }

  async #analyse(
    operation: Operation,
    input: Plan,
    values: Resolved<Parameters>,
    signal: AbortSignal | undefined,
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
    const key = JSON.stringify([operation.name, subject.at(0).key, read]);
    const analyses = analysesOf(this.engine);
    const known = analyses.get(key);
    if (known) return known.result;
    const context = { engine: this.engine, fonts: this.resources.fonts, signal, slices };
    const result = await operation.analyse(input.at(0), values, context);
    analyses.set(key, { result, bytes: operation.analysisBytes?.(result) ?? 0 });
    return result;
  }
}
