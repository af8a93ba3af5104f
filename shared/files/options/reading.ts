import { UsageError } from '../../base/errors';
import type { Option, OptionTable, OptionValues } from './declaration';
import { schemaOf } from './schemas';
import { legalValues } from './wording';

function interpret(option: Option, typed: string): unknown {
  if (option.type === 'text' || option.type === 'file') return typed;
  if (option.type === 'patterns') return [typed];
  const text = typed.trim().toLowerCase();
  if (option.type === 'notation') return option.parse(text);
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Checks a value, or the text of one. `label` is what the user called it. */
export function readOption(option: Option, given: unknown, label: string): unknown {
  const value = typeof given === 'string' ? interpret(option, given) : given;
  const { success, data } = schemaOf(option).safeParse(value);
  if (success) return data;
  throw new UsageError(`${label} must be ${legalValues(option)}, not ${JSON.stringify(given)}.`);
}

/**
 * The table's options among `given`, which may hold other things too. Throws a `UsageError` that
 * names the option as `spell` does.
 */
export function readOptions<Table extends OptionTable>(
  table: Table,
  given: object,
  spell: (name: string) => string = (name) => name,
): OptionValues<Table> {
  const values: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(table)) {
    const value: unknown = Reflect.get(given, name);
    if (value !== undefined) values[name] = readOption(option, value, spell(name));
  }
  for (const [name, { conflicts }] of Object.entries(table)) {
    const other = values[name] ? conflicts?.find((one) => values[one]) : undefined;
    if (other) throw new UsageError(`${spell(name)} cannot go with ${spell(other)}.`);
  }
  return values as OptionValues<Table>;
}

/** A whole number from 1, for a flag that is in no table. */
export function readCount(label: string, given: unknown, max: number): number {
  const count = { type: 'number', integer: true, min: 1, max, description: label } as const;
  return readOption(count, given, label) as number;
}
