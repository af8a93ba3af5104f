import { parseKernelFile } from '@shared/operations/custom/user-kernel';
import { kernelOperation } from '@shared/operations/custom/kernel';
import { declarationOf, describeParameter } from '@shared/operations/describe';
import { OPERATION_GROUPS, type Operation } from '@shared/operations/declaring/operation';
import { operationNamed, OPERATIONS } from '@shared/operations/registry';
import { shippedFile } from '../../jobs/shipped-files';
import { EXIT } from '../exit';
import { columns, print, printJson } from '../terminal';

export function listOperations(): string {
  const groups = OPERATION_GROUPS.flatMap((group) => {
    const members = OPERATIONS.filter((operation) => operation.group === group);
    const rows = members.map(({ name, summary }) => [name, summary] as const);
    return rows.length > 0 ? [`${group}\n${columns(rows, '  ')}`] : [];
  });
  return [...groups, 'Run "lozenge ops NAME" for the parameters of one.'].join('\n\n');
}

function details({ name, summary, parameters }: Operation): string {
  const rows = Object.entries(parameters).map(
    ([key, parameter]) => [key, describeParameter(parameter)] as const,
  );
  return `${name}: ${summary}\n\n${rows.length > 0 ? columns(rows, '  ') : 'It has no parameters.'}`;
}

async function operationFor(name: string): Promise<Operation> {
  const path = shippedFile('kernels', name) ?? name;
  if (!/\.wgsl$/i.test(path)) return operationNamed(name);
  const { FileResources } = await import('../../jobs/open/file-resources');
  return kernelOperation(parseKernelFile(await new FileResources().file(path)));
}

export async function ops(name: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const operation = name === undefined ? undefined : await operationFor(name);
  if (json) printJson(operation ? declarationOf(operation) : OPERATIONS.map(declarationOf));
  else print(operation ? details(operation) : listOperations());
  return EXIT.done;
}
