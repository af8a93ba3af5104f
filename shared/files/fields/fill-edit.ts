import { messageOf, UsageError } from '../../base/errors';
import { parseWhere } from '../../document/marks/where';
import { replaceInValues } from '../../imaging/lettering/run-notation';
import { ownValues, WHERE, type Edit } from '../../operations/declaring/operation';
import {
  isReference,
  type Parameter,
  type Value,
  type Values,
} from '../../operations/declaring/parameters';
import { operationNamed } from '../../operations/registry';
import { readValue, readValues } from '../../operations/validation';
import { readingsOf } from './cell-numbers';
import { dataError, fillFields, fillingsOf, replaceFields, valueOfField } from './fill';
import { fieldsIn, spansIn, usesField } from './find';
import { cellOf, type Cell, type FieldValues } from './values';

const SWITCHES: Readonly<Record<string, RegExp>> = {
  true: /^(?:yes|y|x|1|on|wahr|vrai|verdadero|vero|waar)$/i,
  false: /^(?:no|n|0|off|falsch|faux|falso|onwaar)$/i,
};

/** A path is searched only for columns, since a folder may well be called `{name}`. */
export function isPathWithFields(path: string): boolean {
  return usesField(path, 'data');
}

function hasFields(parameter: Parameter | undefined, value: unknown): value is string {
  if (typeof value !== 'string') return false;
  return parameter && isReference(parameter) ? isPathWithFields(value) : spansIn(value).length > 0;
}

/** The values that are different for each picture, and can be checked only once they are filled. */
export function valuesWithFields(
  op: string,
  values: Readonly<Record<string, unknown>>,
): Record<string, string> {
  const { parameters } = operationNamed(op);
  const found = Object.entries(values).filter(([name, value]) =>
    hasFields(parameters[name], value),
  );
  return Object.fromEntries(found) as Record<string, string>;
}

/** All of an edit's text that fields are looked for in. */
export function textsOfEdit({ op, values }: Edit): string[] {
  const { parameters } = operationNamed(op);
  return Object.entries(values).flatMap(([name, value]) => {
    const parameter = parameters[name];
    const isPlainPath = parameter && isReference(parameter) && !hasFields(parameter, value);
    return typeof value === 'string' && !isPlainPath ? value : [];
  });
}

/** A cell may choose a file below the folder that the recipe names, and nowhere else. */
function fillPath(path: string, values: FieldValues): string {
  return replaceFields(path, (use) => {
    const value = valueOfField(use, values).replaceAll('\\', '/');
    if (!/^(?:\/|[a-z]:)|(?:^|\/)\.+(?:\/|$)/i.test(value)) return value;
    throw dataError(
      `${values.row?.place}: "${value}" would lead out of its folder.`,
      'Write only the name of the file.',
    );
  });
}

/** A number as people write it, in the form that the parameter takes. Other text is left. */
function numberIn(cell: Cell, parameter: Parameter | undefined, place: string): Value {
  const isPercent = cell.text.endsWith('%');
  const asValue = (number: number): Value => {
    if (!isPercent || (parameter?.type === 'number' && parameter.unit === '%')) return number;
    return parameter?.type === 'length' ? `${number}%` : number / 100;
  };
  if (cell.number !== undefined)
    return asValue(Number((cell.number * (isPercent ? 100 : 1)).toPrecision(15)));
  const all = readingsOf(cell.text).map(({ mark, value }) => ({ mark, value: asValue(value) }));
  const legal = all.filter(({ value }) => !parameter || readValue(parameter, value) !== undefined);
  const likely =
    all.length > 1 && cell.decimal ? all.filter(({ mark }) => mark === cell.decimal) : legal;
  const [only, other] = new Set(likely.map(({ value }) => value));
  if (other === undefined) return only ?? cell.text;
  throw dataError(
    `${place}: "${cell.text}" could be ${only} or ${other}.`,
    'Write it without a mark for thousands, or with fewer or more than three decimals.',
  );
}

function fillValue(parameter: Parameter | undefined, text: string, values: FieldValues): Value {
  if (parameter && isReference(parameter)) return fillPath(text, values);
  const filled = fillFields(text, values);
  if (parameter?.type === 'boolean')
    return Object.keys(SWITCHES).find((word) => SWITCHES[word]?.test(filled)) ?? filled;
  if (parameter && parameter.type !== 'number' && parameter.type !== 'length') return filled;
  const [use] = fieldsIn(text);
  const own = use?.name === 'data' ? cellOf(values.row, use.detail) : undefined;
  const cell = own?.text === filled ? own : { text: filled, decimal: own?.decimal };
  return own ? numberIn(cell, parameter, values.row?.place ?? '') : filled;
}

/** The styles of a text, placed on the letters that it will have once it is filled. */
function withRunsMoved(own: Values, values: FieldValues): Values {
  const { text, runs } = own;
  if (typeof text !== 'string' || typeof runs !== 'string') return own;
  return { ...replaceInValues({ ...own, text, runs }, fillingsOf(text, values)), text };
}

/**
 * The edit for one picture. A blank leaves out its parameter, or the whole edit if that has no
 * default, such as its text. Throws a `UserError`.
 */
export function fillEdit(edit: Edit, values: FieldValues): Edit | undefined {
  if (Object.keys(valuesWithFields(edit.op, edit.values)).length === 0) return edit;
  const operation = operationNamed(edit.op);
  const unfilled = withRunsMoved(edit.values, values);
  const given = new Map(Object.entries(unfilled));
  for (const [name, text] of Object.entries(valuesWithFields(edit.op, unfilled))) {
    const parameter = operation.parameters[name];
    const blank = fieldsIn(text).some((use) => valueOfField(use, values) === '');
    const value =
      parameter && isReference(parameter) && blank ? '' : fillValue(parameter, text, values);
    if (String(value).trim() !== '') given.set(name, value);
    else if (parameter && !parameter.optional && !('default' in parameter)) return undefined;
    else given.delete(name);
  }
  const filled = { op: edit.op, values: Object.fromEntries(given) };
  try {
    if (given.has(WHERE)) parseWhere(String(given.get(WHERE)));
    return {
      op: edit.op,
      values: { ...filled.values, ...readValues(operation, ownValues(filled)) },
    };
  } catch (error) {
    if (!(error instanceof UsageError && values.row)) throw error;
    throw dataError(`${values.row.place}: ${messageOf(error)}`);
  }
}

export function fillEdits(edits: readonly Edit[], values: FieldValues): Edit[] {
  return edits.flatMap((edit) => fillEdit(edit, values) ?? []);
}

/** For working out `{width}` and `{height}`, which cannot depend on the text that shows them. */
export function withoutSizeFields(edits: readonly Edit[]): Edit[] {
  return edits.filter(
    (edit) => !textsOfEdit(edit).some((text) => usesField(text, 'width', 'height')),
  );
}
