import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';
import type { Option, OptionTable, ValueOf } from './declaration';

export function schemaOf(option: Option): z.ZodType {
  switch (option.type) {
    case 'switch':
      return z.boolean();
    case 'number':
      return (option.integer ? z.int() : z.number()).min(option.min).max(option.max);
    case 'choice':
      return z.literal(option.choices);
    case 'text':
      return z.string();
    case 'file':
      return z.string().min(1);
    case 'color':
      return z.string().refine((color) => parseCssColor(color) !== undefined, {
        error: 'must be a CSS colour',
      });
    case 'patterns':
      return z.array(z.string());
    case 'notation':
      return option.schema;
  }
}

type Shape<Table> = {
  -readonly [Name in keyof Table]: z.ZodOptional<
    z.ZodType<ValueOf<Table[Name]>, ValueOf<Table[Name]>>
  >;
};

/** For an object schema, in which every option may be left out. */
export function shapeOf<Table extends OptionTable>(table: Table): Shape<Table> {
  const fields = Object.entries(table).map(([name, option]) => [name, schemaOf(option).optional()]);
  return Object.fromEntries(fields) as Shape<Table>;
}
