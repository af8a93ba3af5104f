import { isAnimated, valueAt, type Moment } from '../operations/declaring/keyframes';
import { parseCssColor } from '../pixels/color/css-color';
import { parseCurve } from '../pixels/color/curve';
import { parseGradient } from '../pixels/color/gradient';
import { clamp, type Size } from '../base/geometry/rect';
import type { Operation } from '../operations/declaring/operation';
import type {
  FileParameter,
  LengthParameter,
  Parameter,
  Parameters,
  Resolved,
  Value,
  Values,
} from '../operations/declaring/parameters';
import { withDefaults } from '../operations/validation';
import type { Plan } from '../imaging/plans/plan';

interface ResolveContext {
  readonly input: Size;
  readonly moment: Moment;
  image(reference: string): Promise<Plan>;
  file(parameter: FileParameter, reference: string): Promise<unknown>;
}

export function lengthInPixels(parameter: LengthParameter, value: Value, input: Size): number {
  const pixels =
    typeof value === 'string' ? (parseFloat(value) * input[parameter.of]) / 100 : Number(value);
  return clamp(Math.round(pixels), parameter.min, parameter.max);
}

async function resolveValue(
  parameter: Parameter,
  given: Value,
  context: ResolveContext,
): Promise<unknown> {
  const value = isAnimated(given) ? valueAt(given, context.moment) : given;
  switch (parameter.type) {
    case 'number':
      return parameter.integer ? Math.round(Number(value)) : value;
    case 'length':
      return lengthInPixels(parameter, value, context.input);
    case 'color':
      return parseCssColor(String(value));
    case 'image':
      return context.image(String(value));
    case 'file':
      return context.file(parameter, String(value));
    case 'curve':
      return parseCurve(String(value));
    case 'gradient':
      return parseGradient(String(value));
    case 'text':
    case 'choice':
    case 'boolean':
      return value;
  }
}

/** Turns validated values into what the operation works with. */
export async function resolveValues(
  operation: Operation,
  values: Values,
  context: ResolveContext,
): Promise<Resolved<Parameters>> {
  const given = withDefaults(operation, values);
  const resolved: Record<string, unknown> = {};
  for (const [name, parameter] of Object.entries(operation.parameters)) {
    const value = given[name];
    if (value !== undefined) resolved[name] = await resolveValue(parameter, value, context);
  }
  return resolved as Resolved<Parameters>;
}
