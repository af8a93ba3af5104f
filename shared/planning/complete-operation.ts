import type { Edit, Operation } from '../operations/declaring/operation';
import type { FileParameter } from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';

/** The edit's operation, with any parameters that its file declares. */
export async function completeOperation(
  { op, values }: Edit,
  parse: (parameter: FileParameter, reference: string) => Promise<unknown>,
): Promise<Operation> {
  const operation = operationNamed(op);
  const { extension, parameters } = operation;
  if (!extension) return operation;
  const [parameter, reference] = [parameters[extension.parameter], values[extension.parameter]];
  if (parameter?.type !== 'file' || typeof reference !== 'string') return operation;
  return extension.operationFor(await parse(parameter, reference));
}
