import { UsageError } from '../../base/errors';
import { parseWhere } from '../../document/marks/where';
import { WHERE, type Edit } from '../../operations/declaring/operation';
import { operationNamed } from '../../operations/registry';
import { readValues } from '../../operations/validation';

/** Checks an operation's name and values from any outside source. Throws a `UsageError`. */
export function readEdit(op: string, given: Readonly<Record<string, unknown>>): Edit {
  const operation = operationNamed(op);
  const { [WHERE]: where, ...own } = given;
  const values = readValues(operation, own);
  if (where === undefined) return { op, values };
  if (operation.mapping)
    throw new UsageError(`${op} reshapes the whole picture, so it takes no ${WHERE}.`);
  if (typeof where !== 'string') {
    throw new UsageError(`${op}: ${WHERE} must be text, such as "linear(y2=40%)".`);
  }
  parseWhere(where);
  return { op, values: { ...values, [WHERE]: where } };
}
