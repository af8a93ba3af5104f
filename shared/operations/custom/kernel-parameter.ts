import { parseCssColor } from '../../pixels/color/css-color';
import { UserError } from '../../base/errors';
import { clamp } from '../../base/geometry/rect';
import type { BooleanParameter, ColorParameter, NumberParameter } from '../declaring/parameters';
import { suggestion } from '../../base/strings/nearest-name';

export type KernelParameter = NumberParameter | BooleanParameter | ColorParameter;

const TYPES = ['f32', 'i32', 'bool', 'color'];
/** Recipes and the `kernel` operation use these. */
const TAKEN_NAMES = ['op', 'file', 'source'];
/** The range of a number that declares none. It fits an `i32`. */
const NUMBER_LIMIT = 1e9;

const DECLARATION = /^([^\s:]+) ?: ?(\w+) ?= ?(.+?)(?: range (.*))?$/;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[fi]?$/i;

function readNumber(text: string, whole: boolean): number {
  const value = NUMBER.test(text) ? parseFloat(text) : NaN;
  if (Math.abs(value) <= NUMBER_LIMIT && (!whole || Number.isInteger(value))) return value;
  const kind = whole ? 'a whole number' : 'a number, such as 0.5,';
  throw new UserError('bad-kernel', `"${text}" must be ${kind} of ${NUMBER_LIMIT} at most.`);
}

function readRange(text: string, whole: boolean): [number, number] {
  const [low, high, ...rest] = text.split('..').map((end) => end.trim());
  if (!low || !high || rest.length > 0)
    throw new UserError('bad-kernel', 'write a range as range -32..32.');
  const [min, max] = [readNumber(low, whole), readNumber(high, whole)];
  if (min > max)
    throw new UserError('bad-kernel', `the range ${text} must give its lower end first.`);
  return [min, max];
}

type Described = Pick<KernelParameter, 'label' | 'description'>;

function numberParameter(
  described: Described,
  whole: boolean,
  given: string,
  range: string | undefined,
): NumberParameter {
  const value = readNumber(given, whole);
  const common = { ...described, type: 'number', default: value } as const;
  const parameter = whole ? ({ ...common, integer: true } as const) : common;
  if (range === undefined) {
    const end = clamp(Math.abs(value) * 4, whole ? 10 : 1, NUMBER_LIMIT);
    const slider = [value > 0 ? 0 : -end, end] as const;
    return { ...parameter, min: -NUMBER_LIMIT, max: NUMBER_LIMIT, slider };
  }
  const [min, max] = readRange(range, whole);
  if (value < min || value > max)
    throw new UserError('bad-kernel', `${given} is outside the range ${range}.`);
  return { ...parameter, min, max };
}

/** `dot_size` and `dotSize` both become "Dot size". */
function labelOf(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** Reads what follows `@param`. Throws a `UserError` whose message goes after the line number. */
export function parseKernelParameter(text: string): [name: string, parameter: KernelParameter] {
  const [declaration = '', ...remark] = text.replace(/\s+/g, ' ').split('//');
  const [, name = '', type = '', value = '', range] = DECLARATION.exec(declaration.trim()) ?? [];
  if (!name)
    throw new UserError('bad-kernel', 'write a parameter as @param amount: f32 = 4 range -32..32.');
  if (!/^[a-z]\w{0,63}$/i.test(name)) {
    throw new UserError(
      'bad-kernel',
      `"${name}" must start with a letter, and have only letters, digits and _.`,
    );
  }
  if (TAKEN_NAMES.includes(name))
    throw new UserError('bad-kernel', `a parameter cannot be called "${name}".`);
  if (!TYPES.includes(type)) {
    throw new UserError(
      'bad-kernel',
      `the types are ${TYPES.join(', ')}.${suggestion(type, TYPES)}`,
    );
  }
  const description = remark.join('//').trim() || `The kernel reads this as params.${name}.`;
  const described = { label: labelOf(name), description };
  if (type === 'f32' || type === 'i32') {
    return [name, numberParameter(described, type === 'i32', value, range)];
  }
  if (range !== undefined) throw new UserError('bad-kernel', `a ${type} has no range.`);
  if (type === 'bool') {
    if (!/^(true|false)$/i.test(value))
      throw new UserError('bad-kernel', `"${value}" must be true or false.`);
    return [name, { ...described, type: 'boolean', default: value.toLowerCase() === 'true' }];
  }
  const color = value.replace(/^(["'])(.*)\1$/, '$2');
  if (!parseCssColor(color)) {
    throw new UserError('bad-kernel', `"${color}" must be a CSS colour, such as white or #ff8800.`);
  }
  return [name, { ...described, type: 'color', default: color }];
}

export function wgslTypeOf(parameter: KernelParameter): string {
  if (parameter.type === 'number') return parameter.integer ? 'i32' : 'f32';
  return parameter.type === 'boolean' ? 'bool' : 'vec4f';
}
