import { ownValues, type Edit } from '@shared/operations/declaring/operation';
import { isPathWithFields } from '@shared/files/fields/fill-edit';
import { readAroundFields } from '@shared/files/recipe/read-edit';
import { operationNamed } from '@shared/operations/registry';
import { completeOperation } from '@shared/planning/complete-operation';
import { FileResources } from './open/file-resources';

/** Checks the values of parameters that a file declares, such as a kernel's, against that file. */
export async function checkDeclaredValues(edits: readonly Edit[]): Promise<void> {
  const resources = new FileResources();
  for (const edit of edits) {
    const file = edit.values[operationNamed(edit.op).extension?.parameter ?? ''];
    if (typeof file === 'string' && isPathWithFields(file)) continue;
    const operation = await completeOperation(edit, async (parameter, path) =>
      parameter.parse(await resources.file(path)),
    );
    readAroundFields(operation, ownValues(edit));
  }
}
