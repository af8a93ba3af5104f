import { z } from 'zod';
import { EASINGS, type Animated } from './declaring/keyframes';
import { parseCssColor } from '../pixels/color/css-color';
import { parseCurve } from '../pixels/color/curve';
import { parseGradient } from '../pixels/color/gradient';
import { UsageError } from '../base/errors';
import { suggestion } from '../base/strings/nearest-name';
import type { Parameterised } from './declaring/operation';
import { defaultOf, isRequired } from './declaring/parameters';
import type {
  LengthParameter,
  NumberParameter,
  Parameter,
  Value,
  Values,
} from './declaring/parameters';

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
const NUMBER_TEXT = new RegExp(`^${NUMBER}$`);
const PERCENTAGE_TEXT = new RegExp(`^(${NUMBER}) ?%$`);
const RAMP_TEXT = new RegExp(`^(${NUMBER})\\.\\.(${NUMBER})$`);
const MAX_PERCENTAGE = 10_000;

export const animatedSchema = z.union([
  z.strictObject({ from: z.number(), to: z.number() }),
  z.strictObject({
    keyframes: z
      .array(
        z.strictObject({
          frame: z.int().min(0),
          value: z.number(),
          easing: z.enum(EASINGS).optional(),
        }),
      )
      .min(1)
      .max(10_000),
  }),
]);

function describeRange({ min, max }: NumberParameter | LengthParameter): string {
  return max === Infinity ? `from ${min} up` : `from ${min} to ${max}`;
}

/** What a parameter takes, as the end of a sentence. */
export function describeLegalValues(parameter: Parameter): string {
  switch (parameter.type) {
    case 'number':
      return `a ${parameter.integer ? 'whole ' : ''}number ${describeRange(parameter)}`;
    case 'length':
      return `whole pixels ${describeRange(parameter)}, or a percentage of the ${parameter.of}`;
    case 'choice':
      return `one of ${parameter.choices.join(', ')}`;
    case 'boolean':
      return 'true or false';
    case 'color':
      return 'a CSS colour, such as white, #ff8800 or rgb(0 0 0 / 50%)';
    case 'image':
      return 'an image file';
    case 'file':
      return `a ${parameter.extensions.map((extension) => `.${extension}`).join(' or ')} file`;
    case 'text':
      return parameter.format?.expected ?? 'text';
    case 'curve':
      return 'two or more input:output points from 0 to 1, such as 0:0/0.25:0.2/1:1';
    case 'gradient':
      return 'two or more CSS colours, each with a position if you like, such as navy/red@30%/white';
  }
}

function readAnimated(given: unknown, isLegal: (value: number) => boolean): Animated | undefined {
  const ramp = typeof given === 'string' ? RAMP_TEXT.exec(given) : null;
  const { data } = animatedSchema.safeParse(
    ramp ? { from: Number(ramp[1]), to: Number(ramp[2]) } : given,
  );
  if (!data) return undefined;
  if ('from' in data) return isLegal(data.from) && isLegal(data.to) ? data : undefined;
  const keyframes = data.keyframes.toSorted((a, b) => a.frame - b.frame);
  return keyframes.every(({ value }) => isLegal(value)) ? { keyframes } : undefined;
}

function readNumeric(
  parameter: NumberParameter | LengthParameter,
  given: unknown,
): Value | undefined {
  const whole = parameter.type === 'length' || parameter.integer === true;
  const isLegal = (value: number): boolean =>
    Number.isFinite(value) &&
    value >= parameter.min &&
    value <= parameter.max &&
    (!whole || Number.isInteger(value));
  if (typeof given === 'number' || (typeof given === 'string' && NUMBER_TEXT.test(given))) {
    return isLegal(Number(given)) ? Number(given) : undefined;
  }
  const percentage = typeof given === 'string' ? PERCENTAGE_TEXT.exec(given) : null;
  if (!percentage || parameter.type !== 'length') return readAnimated(given, isLegal);
  const percent = Number(percentage[1]);
  const signIsLegal = percent > 0 || (percent === 0 ? parameter.min <= 0 : parameter.min < 0);
  return signIsLegal && Math.abs(percent) <= MAX_PERCENTAGE ? `${percent}%` : undefined;
}

/** The value in the form that documents hold, from JSON or typed text. Undefined if it is not legal. */
export function readValue(parameter: Parameter, given: unknown): Value | undefined {
  const text = typeof given === 'string' ? given.trim() : undefined;
  switch (parameter.type) {
    case 'number':
    case 'length':
      return readNumeric(parameter, text ?? given);
    case 'choice': {
      const name = typeof given === 'number' ? String(given) : text?.toLowerCase();
      return parameter.choices.find(
        (choice) => choice === name || choice === parameter.synonyms?.[name ?? ''],
      );
    }
    case 'boolean':
      return [true, false].find(
        (value) => value === given || String(value) === text?.toLowerCase(),
      );
    case 'color':
      return text !== undefined && parseCssColor(text) ? text : undefined;
    case 'image':
    case 'file':
      return text && typeof given === 'string' ? given : undefined;
    case 'text': {
      if (typeof given !== 'string' && typeof given !== 'number') return undefined;
      return parameter.format?.accepts(String(given)) === false ? undefined : String(given);
    }
    case 'curve':
      return text !== undefined && parseCurve(text) ? text : undefined;
    case 'gradient':
      return text !== undefined && parseGradient(text) ? text : undefined;
  }
}

export function withDefaults({ parameters }: Parameterised, values: Values): Values {
  const defaults = Object.entries(parameters).flatMap(([name, parameter]): [string, Value][] => {
    const value = defaultOf(parameter);
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(defaults), ...values };
}

/** The command line knows an operation by its name, and the window by its title. */
function refusal({ name, title }: Parameterised, rest: string): UsageError {
  return new UsageError(`${name}${rest}`, { brief: `${title}${rest}` });
}

/** A value for a parameter that a file will declare. Only its shape can be checked so far. */
function readUndeclared(operation: Parameterised, name: string, given: unknown): Value {
  if (typeof given === 'string' || typeof given === 'number' || typeof given === 'boolean') {
    return given;
  }
  const animated = readAnimated(given, Number.isFinite);
  if (animated) return animated;
  throw refusal(operation, `: ${name} cannot be ${JSON.stringify(given)}.`);
}

function readParameter(operation: Parameterised, name: string, given: unknown): Value {
  const { parameters, extension } = operation;
  const parameter = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
  if (!parameter && extension) return readUndeclared(operation, name, given);
  if (!parameter) {
    throw refusal(
      operation,
      ` has no parameter "${name}".${suggestion(name, Object.keys(parameters))}`,
    );
  }
  const value = readValue(parameter, given);
  if (value !== undefined) return value;
  const problem = `: ${name} must be ${describeLegalValues(parameter)}, not ${JSON.stringify(given)}.`;
  const misspelt = parameter.type === 'choice' && typeof given === 'string' && isNaN(Number(given));
  throw refusal(operation, problem + (misspelt ? suggestion(given, parameter.choices) : ''));
}

/** Throws a `UsageError`. */
export function readValues(
  operation: Parameterised,
  given: Readonly<Record<string, unknown>>,
): Values {
  const values = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, readParameter(operation, name, value)]),
  );
  for (const [name, parameter] of Object.entries(operation.parameters)) {
    if (isRequired(parameter) && !(name in values)) {
      throw refusal(operation, ` needs ${name}: ${describeLegalValues(parameter)}.`);
    }
  }
  const problem = operation.check?.(withDefaults(operation, values));
  if (problem) throw refusal(operation, `: ${problem}`);
  return values;
}
