import type { Animated } from './keyframes';
import type { Rgba } from '../../pixels/color/css-color';
import type { Curve } from '../../pixels/color/curve';
import type { Gradient } from '../../pixels/color/gradient';
import type { Photo, Plan } from '../../imaging/plans/plan';

interface Described {
  readonly label: string;
  /** One sentence for the user. It is the tooltip, the help text and the reference entry. */
  readonly description: string;
  /** The heading that it stands under in the panel, which leaves that out of the start of its label. */
  readonly section?: string;
  /** Without a default, a parameter must be given unless it is optional. */
  readonly optional?: true;
  /** It is accepted but has no effect, so it gets no control. */
  readonly unused?: boolean;
  /** Whether it can have an effect on this file. If not, it gets no control. */
  suits?(photo: Photo): boolean;
  /** It has an effect only while each of these other parameters has one of the listed values. */
  readonly when?: Readonly<Record<string, readonly (string | boolean)[]>>;
}

interface Ranged extends Described {
  /** The legal range. */
  readonly min: number;
  readonly max: number;
  /** The useful range, where that is narrower. */
  readonly slider?: readonly [number, number];
  readonly unit?: string;
  /** CSS colours along its slider, which show what it does. */
  readonly track?: readonly string[] | ((values: Values) => readonly string[]);
}

export interface NumberParameter extends Ranged {
  readonly type: 'number';
  readonly default?: number;
  readonly integer?: true;
  /** What its control shows while it is left out. */
  fromPhoto?(photo: Photo): number | undefined;
}

/** A slider that does nothing in the middle. */
export const SHIFT = { type: 'number', default: 0, min: -1, max: 1 } as const;

/** Whole pixels, or a percentage of the input's width or height. */
export interface LengthParameter extends Ranged {
  readonly type: 'length';
  readonly default?: number | Percentage;
  readonly of: 'width' | 'height';
}

export interface ChoiceParameter extends Described {
  readonly type: 'choice';
  readonly choices: readonly string[];
  /** What the window calls some of them, where their names are not its users' words. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Other names that may be typed for some of them. */
  readonly synonyms?: Readonly<Record<string, string>>;
  readonly default: string;
}

export interface BooleanParameter extends Described {
  readonly type: 'boolean';
  readonly default: boolean;
}

/** Any CSS colour. */
export interface ColorParameter extends Described {
  readonly type: 'color';
  /** The editor offers to take it from the operation's input, with a click on the canvas. */
  readonly pickable?: true;
  readonly default?: string;
}

/** A second picture: a path in a recipe, an asset or a layer in a document. */
export interface ImageParameter extends Described {
  readonly type: 'image';
}

export interface LoadedFile {
  /** Equal ids mean equal bytes. */
  readonly id: string;
  /** What messages call it. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A file that is not a picture: a path in a recipe, an asset in a document. */
export interface FileParameter<Parsed = unknown> extends Described {
  readonly type: 'file';
  /** Without the dot. They filter the file chooser. */
  readonly extensions: readonly string[];
  /** Runs once for each content. Throws a `UserError` that names the file. */
  parse(file: LoadedFile): Parsed;
}

export interface TextParameter extends Described {
  readonly type: 'text';
  readonly default?: string;
  readonly multiline?: true;
  /** For text with a form of its own. `expected` ends the sentence "It must be…". */
  readonly format?: { readonly expected: string; accepts(text: string): boolean };
}

/** Held as text, in the form that `parseCurve` reads. */
export interface CurveParameter extends Described {
  readonly type: 'curve';
  readonly default: string;
  /** The histogram that its editor shows. */
  readonly channel: 'luma' | 'red' | 'green' | 'blue';
}

/** Held as text, in the form that `parseGradient` reads. */
export interface GradientParameter extends Described {
  readonly type: 'gradient';
  readonly default: string;
}

export type Parameter =
  | NumberParameter
  | LengthParameter
  | ChoiceParameter
  | BooleanParameter
  | ColorParameter
  | ImageParameter
  | FileParameter
  | TextParameter
  | CurveParameter
  | GradientParameter;

export type Parameters = Readonly<Record<string, Parameter>>;

export type Percentage = `${number}%`;

/** A parameter's value as documents and recipes hold it. */
export type Value = number | string | boolean | Animated;

/** Parameters that are left out take their defaults. */
export type Values = Readonly<Record<string, Value>>;

interface ResolvedTypes {
  number: number;
  length: number;
  boolean: boolean;
  /** In sRGB. */
  color: Rgba;
  /** Converted to the space of the operation's input. */
  image: Plan;
  text: string;
  curve: Curve;
  gradient: Gradient;
}

type ResolvedValue<P extends Parameter> = P extends ChoiceParameter
  ? P['choices'][number]
  : P extends FileParameter<infer Parsed>
    ? Parsed
    : P['type'] extends keyof ResolvedTypes
      ? ResolvedTypes[P['type']]
      : never;

/** The values as an operation receives them: for one frame, in pixels, with files loaded. */
export type Resolved<Declared extends Parameters> = {
  readonly [Name in keyof Declared]:
    ResolvedValue<Declared[Name]> | (Declared[Name] extends { optional: true } ? undefined : never);
};

export function defaultOf(parameter: Parameter): Value | undefined {
  return 'default' in parameter ? parameter.default : undefined;
}

export function isRequired(parameter: Parameter): boolean {
  return !parameter.optional && defaultOf(parameter) === undefined;
}

/** Whether the value names a file: a path in a recipe, an asset in a document. */
export function isReference(parameter: Parameter): boolean {
  return parameter.type === 'image' || parameter.type === 'file';
}

/** Whether the parameter has any effect, given the operation's values with their defaults. */
export function applies({ when = {}, unused }: Parameter, values: Values): boolean {
  if (unused) return false;
  return Object.entries(when).every(([name, wanted]) =>
    wanted.some((value) => value === values[name]),
  );
}
