import { ownValues, type Edit } from '@shared/operations/declaring/operation';
import { readValues } from '@shared/operations/validation';
import { completeOperation } from '@shared/planning/complete-operation';
import { FileResources } from './open/file-resources';

/** Checks the values of parameters that a file declares, such as a kernel's, against that file. */
export async function checkDeclaredValues(edits: readonly Edit[]): Promise<void> {
  const resources = new FileResources();
  for (const edit of edits) {
    const operation = await completeOperation(edit, async (parameter, path) =>
      parameter.parse(await resources.file(path)),
    );
    readValues(operation, ownValues(edit));
  }
}
