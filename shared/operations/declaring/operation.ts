import type { Matrix3 } from '../../base/geometry/matrix';
import type { Notice } from '../../base/notices';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import type { Rect, Size } from '../../base/geometry/rect';
import type { Fonts } from '../../imaging/lettering/lettering';
import type { Plan, Slices } from '../../imaging/plans/plan';
import type { Rgba } from '../../pixels/color/css-color';
import type { RawSettings } from '../../pixels/sensor';
import type { HandleContext, HandleSet } from './handles';
import type { Parameters, Resolved, Values } from './parameters';

export const OPERATION_GROUPS = ['Geometry', 'Colour', 'Filters', 'Compose'] as const;
export type OperationGroup = (typeof OPERATION_GROUPS)[number];

export interface AnalysisContext {
  readonly engine: Engine;
  readonly fonts: Fonts;
  readonly signal: AbortSignal | undefined;
  /** The input for every frame of its source. */
  readonly slices: Slices;
  /** For an operation that `fillsArea`: the mask that it is limited to, in grey. */
  readonly area: Picture | undefined;
}

/** For an operation whose file declares more parameters. Until that is read, any name may be given. */
export interface Extension {
  /** The name of the file parameter. */
  readonly parameter: string;
  /** The whole operation, given what that parameter parsed. */
  operationFor(parsed: unknown): Operation;
}

/** For sections that take turns in the panel, each chosen by its colour. */
export interface Pages {
  /** What one of them is called. */
  readonly label: string;
  /** A CSS colour for each section. */
  readonly swatches: Readonly<Record<string, string>>;
  /** The one that changes a colour which was picked from the input, in sRGB. */
  sectionFor(color: Rgba): string | undefined;
}

/** The plan that a stack began with, and the projection from that to one step's input. */
export interface Origin {
  readonly source: Plan;
  readonly mapping: Matrix3;
}

export interface PassContext<Analysis> {
  /** The pyramid level being evaluated. 0 is full size, where the result must be exact. */
  readonly level: number;
  /** `2 ** -level`: what a preview multiplies distances by. */
  readonly scale: number;
  /** The size to return, at this level. */
  readonly size: Size;
  /** The input and the output at full size. */
  readonly full: { readonly input: Plan; readonly output: Rect };
  readonly origin: Origin | undefined;
  readonly analysis: Analysis;
  readonly frame: number;
  /** For an operation that `fillsArea`: the mask that it is limited to, in grey, at this level. */
  readonly area: Picture | undefined;
}

/** Everything about one operation. Panels, menus, help, validation and docs are made from it. */
export interface Operation<Declared extends Parameters = Parameters, Analysis = unknown> {
  readonly name: string;
  readonly title: string;
  /** Where menus and help list it. It decides nothing else. */
  readonly group: OperationGroup;
  readonly summary: string;
  /** What else people call it, for searches. In lower case. */
  readonly keywords?: string;
  readonly parameters: Declared;
  readonly pages?: Pages;
  /** It makes one picture of all the frames of its source, which are then no longer an animation. */
  readonly joinsSlices?: true;
  /**
   * Each pixel's new colour comes from its own, and its alpha is only scaled, so it commutes with a
   * mask. A function is given a step's values, without defaults.
   */
  readonly recolors?: true | ((values: Values) => boolean);
  /**
   * What it does with light beyond white in a document that is not float. One that `uses` it works
   * on all the light, and so can bring highlights back. One that `keeps` it hands it on to those.
   * By default an operation is defined only from 0 to 1, and clips.
   */
  readonly headroom?: 'uses' | 'keeps';
  /** For one that `uses` headroom: a colour that it leaves beyond white is shown with its own hue. */
  readonly holdsHues?: true;
  /** It puts something where a layer is empty, too. */
  readonly draws?: true;
  /** It replaces what its mask covers, so it is given that mask, and does its own blending. */
  readonly fillsArea?: true;
  /** It moves things by a little, in a way that no `mapping` can say. */
  readonly bends?: true;
  /** It runs code that came with the document, which the user must first agree to. */
  readonly runsCode?: true;
  /** It places a picture, which the Move tool drags. */
  readonly placesPicture?: true;
  readonly extension?: Extension | undefined;
  /** Says what is wrong with a combination of values, defaults included, that are legal one by one. */
  check?(values: Values): string | undefined;
  /** Words for its closed row, where a list of values would read badly. None of them is animated. */
  outline?(values: Values): string | undefined;
  /** Whether it suits other pictures than the one that these values, defaults included, were set on. By default it does. */
  suitsOthers?(values: Values): boolean;
  /** For an operation that people hide things with: starting values that leave nothing to read in an area. */
  concealing?(area: Size): Values;
  /** Values that suit this input, for the panel's Auto button. The others stay as they are. */
  automatic?(input: Plan, engine: Engine): Promise<Values>;
  /** For one that sets how the stack's source is developed, before any step. `given` has no defaults. */
  develops?(values: Resolved<Declared>, given: Values): RawSettings;
  /** Reads the whole input at full size first. The result is cached. */
  analyse?(input: Picture, values: Resolved<Declared>, context: AnalysisContext): Promise<Analysis>;
  /** The parameters that `analyse` reads. By default, all of them. */
  readonly analysisReads?: readonly string[];
  /** The memory that a result of `analyse` holds, where that is more than a few numbers. */
  analysisBytes?(analysis: Analysis): number;
  /** What the user should know of what `analyse` found. */
  notice?(analysis: Analysis): Notice | undefined;
  /** The output at full size, relative to the input's top left. By default, the input's own size. */
  bounds?(input: Size, values: Resolved<Declared>, analysis: Analysis): Size | Rect;
  /**
   * The invertible projection from a point of the input to the same point of the output, each
   * counted from its own top left at full size. `output` is what `bounds` gave. An operation that
   * has one reshapes the whole picture. Without it, every point stays where it is.
   */
  mapping?(input: Size, values: Resolved<Declared>, output: Rect, analysis: Analysis): Matrix3;
  /** What can be dragged on the canvas while its step is selected. */
  handles?(values: Resolved<Declared>, context: HandleContext<Analysis>): HandleSet;
  /** Describes the GPU passes that make the output. Values are always those for full size. */
  passes(input: Picture, values: Resolved<Declared>, context: PassContext<Analysis>): Picture;
}

export function defineOperation<const Declared extends Parameters, Analysis = undefined>(
  operation: Operation<Declared, Analysis>,
): Operation {
  return operation as Operation;
}

/** All that checking values needs. */
export type Parameterised = Pick<
  Operation,
  'name' | 'title' | 'parameters' | 'extension' | 'check'
>;

/**
 * Among an edit's values, the text that says where on the picture it applies. WGSL reserves the
 * word, so no kernel has a parameter of that name.
 */
export const WHERE = 'where';

/** An operation with its values: one entry of a recipe or of a layer's stack. */
export interface Edit {
  readonly op: string;
  readonly values: Values;
}

/** The edit's values, without where it applies. */
export function ownValues({ values }: Edit): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => name !== WHERE));
}
