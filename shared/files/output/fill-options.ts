import { dataError, fillFields } from '../fields/fill';
import type { FieldValues } from '../fields/values';
import {
  MAX_CREDIT_LENGTH,
  OUTPUT_OPTIONS,
  type OutputOption,
  type OutputOptions,
} from './options';

const WITH_FIELDS = Object.entries<OutputOption>(OUTPUT_OPTIONS).flatMap(([name, option]) =>
  option.takesFields ? name : [],
);

function entriesWithFields(options: OutputOptions): [string, string | string[]][] {
  const given = WITH_FIELDS.filter((name) => Reflect.get(options, name) !== undefined);
  return given.map((name) => [name, Reflect.get(options, name) as string | string[]]);
}

/** All of the options' text that fields are looked for in. */
export function textsOfOptions(options: OutputOptions): string[] {
  return entriesWithFields(options).flatMap(([, value]) => value);
}

/** The options for one picture. Throws a `UserError`. */
export function fillOptions(options: OutputOptions, values: FieldValues): OutputOptions {
  const filled = entriesWithFields(options).map(([name, value]) => {
    const fill = (text: string): string => {
      const whole = fillFields(text, values);
      if (whole.length <= MAX_CREDIT_LENGTH) return whole;
      throw dataError(`The ${name} would have more than ${MAX_CREDIT_LENGTH} characters.`);
    };
    return [name, typeof value === 'string' ? fill(value) : value.map(fill)] as const;
  });
  return { ...options, ...Object.fromEntries(filled) };
}
