import { createStep, startingValues } from '@shared/document/step-edits';
import type { OperationStep } from '@shared/document/step';
import type { Size } from '@shared/base/geometry/rect';
import type { Operation } from '@shared/operations/declaring/operation';
import { isReference, isRequired, type Parameter } from '@shared/operations/declaring/parameters';

/** A step that is ready to run. Undefined if the user backs out of choosing a file that it needs. */
export async function newStep(
  operation: Operation,
  choose: (parameter: Parameter) => Promise<string | undefined>,
  input?: Size,
): Promise<OperationStep | undefined> {
  const references: Record<string, string> = {};
  for (const [name, parameter] of Object.entries(operation.parameters)) {
    if (!isReference(parameter) || !isRequired(parameter)) continue;
    const reference = await choose(parameter);
    if (reference === undefined) return undefined;
    references[name] = reference;
  }
  return createStep({ op: operation.name, values: startingValues(operation, references, input) });
}
