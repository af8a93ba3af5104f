import { UsageError } from '../../base/errors';
import { parseWhere } from '../../document/marks/where';
import { checkPatterns, fieldsIn, usesField } from '../fields/find';
import { valuesWithFields } from '../fields/fill-edit';
import type { Values } from '../../operations/declaring/parameters';
import { WHERE, type Edit, type Operation } from '../../operations/declaring/operation';
import { operationNamed } from '../../operations/registry';
import { readValues } from '../../operations/validation';

/** A value with fields stays text. It is checked for each picture, and so is the whole combination. */
export function readAroundFields(
  operation: Operation,
  given: Readonly<Record<string, unknown>>,
): Values {
  const open = valuesWithFields(operation.name, given);
  const names = Object.keys(open).filter((name) => Object.hasOwn(operation.parameters, name));
  if (names.length === 0) return readValues(operation, given);
  const parameters = { ...operation.parameters };
  for (const [name, parameter] of Object.entries(parameters)) {
    const text = names.includes(name) ? open[name] : undefined;
    if (text === undefined) continue;
    checkPatterns(text);
    if (parameter.type !== 'text' && usesField(text, 'width', 'height'))
      throw new UsageError(`${operation.name}: ${name} cannot depend on the size of the output.`);
    parameters[name] = { type: 'text', label: parameter.label, description: parameter.description };
  }
  return readValues({ ...operation, parameters, check: () => undefined }, given);
}

/** Checks an operation's name and values from any outside source. Throws a `UsageError`. */
export function readEdit(op: string, given: Readonly<Record<string, unknown>>): Edit {
  const operation = operationNamed(op);
  const { [WHERE]: where, ...own } = given;
  const values = readAroundFields(operation, own);
  if (where === undefined) return { op, values };
  if (operation.mapping)
    throw new UsageError(`${op} reshapes the whole picture, so it takes no ${WHERE}.`);
  if (typeof where !== 'string') {
    throw new UsageError(`${op}: ${WHERE} must be text, such as "linear(y2=40%)".`);
  }
  if (fieldsIn(where).length === 0) parseWhere(where);
  return { op, values: { ...values, [WHERE]: where } };
}
