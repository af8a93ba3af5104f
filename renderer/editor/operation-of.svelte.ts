import type { Edit, Operation } from '@shared/operations/declaring/operation';
import { operationNamed } from '@shared/operations/registry';
import { completeOperation } from '@shared/planning/complete-operation';
import type { Resources } from '@shared/planning/resources';
import { SvelteMap } from 'svelte/reactivity';
import { resources } from '../platform/images';

const completed = new SvelteMap<string, Operation>();
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is written while rendering.
const requested = new Set<string>();

/** The edit's operation, which gains the name and parameters in its file once that has been read. */
export function operationOf(edit: Edit, files: Pick<Resources, 'file'> = resources): Operation {
  const declared = operationNamed(edit.op);
  if (!declared.extension) return declared;
  const key = JSON.stringify([edit.op, edit.values[declared.extension.parameter]]);
  if (!requested.has(key)) {
    requested.add(key);
    completeOperation(edit, async (parameter, file) => parameter.parse(await files.file(file)))
      .then((operation) => completed.set(key, operation))
      // Planning meets the same fault, and reports it.
      .catch(() => undefined);
  }
  return completed.get(key) ?? declared;
}
