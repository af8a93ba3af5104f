import type { OperationStep } from '@shared/document/step';
import { withValue } from '@shared/document/step-edits';
import { valuesWithFields } from '@shared/files/fields/fill-edit';
import { readAroundFields } from '@shared/files/recipe/read-edit';
import { ownValues, WHERE, type Operation } from '@shared/operations/declaring/operation';
import { isReference, type Parameter, type Value } from '@shared/operations/declaring/parameters';

/** Text takes fields as they are typed, and a file is known to a page only by its grant. */
export function needsSwitch(parameter: Parameter): boolean {
  return !isReference(parameter) && !['text', 'curve', 'gradient'].includes(parameter.type);
}

/** `withValue` for a step of a recipe, any of whose values may be a field. Throws a `UserError`. */
export function withValueOrField(
  step: OperationStep,
  name: string,
  value: Value | undefined,
  operation: Operation,
): OperationStep {
  const open = [step.values, { [name]: value }].flatMap((some) =>
    Object.keys(valuesWithFields(step.op, some)),
  );
  if (open.length === 0) return withValue(step, name, value, operation);
  const { [name]: replaced, ...others } = ownValues(step);
  const values = readAroundFields(
    operation,
    value === undefined ? others : { ...others, [name]: value },
  );
  const where = step.values[WHERE];
  return { ...step, values: where === undefined ? values : { ...values, [WHERE]: where } };
}
