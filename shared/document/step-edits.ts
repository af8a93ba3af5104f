import { UserError } from '../base/errors';
import { clamp, type Size } from '../base/geometry/rect';
import { WHERE, type Edit, type Operation } from '../operations/declaring/operation';
import {
  defaultOf,
  isRequired,
  type Parameter,
  type Value,
  type Values,
} from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';
import { describeLegalValues, readValue, withDefaults } from '../operations/validation';
import { newId } from '../base/list';
import { sameData } from '../base/same-data';
import type { OperationStep } from './step';

export function createStep({ op, values }: Edit): OperationStep {
  return { id: newId(), enabled: true, op, values };
}

/** A value to begin from, for a parameter with no default. `input` is the picture's size, if known. */
function startingValue(parameter: Parameter, input?: Size): Value | undefined {
  if (parameter.type === 'number') return clamp(0, parameter.min, parameter.max);
  if (parameter.type === 'length')
    return input ? clamp(input[parameter.of], parameter.min, parameter.max) : '100%';
  return readValue(parameter, parameter.type === 'color' ? 'white' : parameter.label);
}

function problemWith(operation: Operation, values: Values): string | undefined {
  return operation.check?.(withDefaults(operation, values));
}

/** Adds to `given`, which holds the files, whatever else the operation needs in order to run. */
export function startingValues(operation: Operation, given: Values, input?: Size): Values {
  const values: Record<string, Value> = { ...given };
  const fill = (name: string, parameter: Parameter): void => {
    const value = values[name] ?? startingValue(parameter, input);
    if (value !== undefined) values[name] = value;
  };
  const parameters = Object.entries(operation.parameters);
  for (const [name, parameter] of parameters) if (isRequired(parameter)) fill(name, parameter);
  for (const [name, parameter] of parameters) {
    if (parameter.optional && isNumeric(parameter) && problemWith(operation, values))
      fill(name, parameter);
  }
  return values;
}

type NumericParameter = Extract<Parameter, { type: 'number' | 'length' }>;

export function isNumeric(parameter: Parameter): parameter is NumericParameter {
  return parameter.type === 'number' || parameter.type === 'length';
}

export function isWhole(parameter: NumericParameter): boolean {
  return parameter.type === 'length' || parameter.integer === true;
}

function without(values: Values, name: string): Values {
  return Object.fromEntries(Object.entries(values).filter(([key]) => key !== name));
}

/**
 * Sets a parameter, or with `undefined` resets it. A setting that rules the new value out gives way,
 * as an inset's scale does to its width. Throws a `UserError` if the values cannot be made legal.
 */
export function withValue(
  step: OperationStep,
  name: string,
  given: Value | undefined,
  operation: Operation = operationNamed(step.op),
): OperationStep {
  const declared = operationNamed(step.op);
  if (
    name === declared.extension?.parameter &&
    typeof given === 'string' &&
    given !== step.values[name]
  ) {
    // The parameters that the old file declared go with it.
    const kept = Object.entries(step.values).filter(
      ([key]) => key === WHERE || Object.hasOwn(declared.parameters, key),
    );
    return { ...step, values: { ...Object.fromEntries(kept), [name]: given } };
  }
  const parameter = operation.parameters[name];
  // Only the file can say whether this is legal, and planning asks it.
  if (!parameter && operation.extension && given !== undefined) {
    return { ...step, values: { ...step.values, [name]: given } };
  }
  if (!parameter) throw new RangeError(`${step.op} has no parameter "${name}".`);
  const value = given === undefined ? undefined : readValue(parameter, given);
  if (value === undefined && (given !== undefined || isRequired(parameter))) {
    throw new UserError(
      'bad-usage',
      `${parameter.label} must be ${describeLegalValues(parameter)}.`,
    );
  }
  if (sameData(value ?? defaultOf(parameter), step.values[name] ?? defaultOf(parameter)))
    return step;

  const values =
    value === undefined ? without(step.values, name) : { ...step.values, [name]: value };
  const problem = problemWith(operation, values);
  if (!problem) return { ...step, values };
  // Two sliders that bound each other, like a black and a white point, stop instead of giving way.
  const isSlider = (candidate: Parameter): boolean => isNumeric(candidate) && !candidate.optional;
  const legal = Object.entries(operation.parameters)
    .filter(
      ([other, rival]) =>
        other !== name && !isRequired(rival) && !(isSlider(rival) && isSlider(parameter)),
    )
    .map(([other]) => without(values, other))
    .find((candidate) => !problemWith(operation, candidate));
  if (!legal) throw new UserError('bad-usage', `${operation.title}: ${problem}`);
  return { ...step, values: legal };
}

/** The step as it would be on a picture that is scaled by these factors. Percentages suit any size. */
export function withScaledDistances(step: OperationStep, factors: Size): OperationStep {
  const values = { ...step.values };
  for (const [name, parameter] of Object.entries(operationNamed(step.op).parameters)) {
    if (!isNumeric(parameter) || parameter.unit !== 'px') continue;
    const factor =
      parameter.type === 'length'
        ? factors[parameter.of]
        : Math.sqrt(factors.width * factors.height);
    const scaled = (distance: number): number => {
      const exact = clamp(distance * factor, parameter.min, parameter.max);
      return isWhole(parameter) ? Math.round(exact) + 0 : exact;
    };
    const value = values[name] ?? parameter.default;
    if (typeof value === 'number' && value !== 0) values[name] = scaled(value);
    if (typeof value !== 'object') continue;
    values[name] =
      'keyframes' in value
        ? { keyframes: value.keyframes.map((key) => ({ ...key, value: scaled(key.value) })) }
        : { from: scaled(value.from), to: scaled(value.to) };
  }
  return { ...step, values };
}
