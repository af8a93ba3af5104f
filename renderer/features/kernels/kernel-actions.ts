import { createStep } from '@shared/document/step-edits';
import type { OperationStep } from '@shared/document/step';
import { parseKernelFile, type UserKernel } from '@shared/operations/custom/user-kernel';
import { kernel as kernelDeclaration } from '@shared/operations/custom/kernel';
import type { ChosenFile } from '@shared/protocol/files';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { appendStep, chooseSource, listFile } from '../operations/stack-actions';
import { layout } from '../../editor/layout.svelte';
import { host } from '../../platform/bridge';
import { resources } from '../../platform/images';

const NEW_NAME = 'my-kernel.wgsl';
const NEW_TEXT = `// @name My Kernel
// @param strength: f32 = 0.5 range 0..1

// Runs for every pixel. To read other pixels than \`at\`, add a line such as: @reach 4
fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f(mix(color.rgb, color.gbr, params.strength), color.a);
}
`;

interface KernelFile {
  readonly reference: string;
  readonly name: string;
}

/** Asks for a second picture if the kernel lacks one. Undefined if the user backs out. */
export async function withSecondPicture(
  open: OpenDocument,
  step: OperationStep,
  kernel: UserKernel,
): Promise<OperationStep | undefined> {
  const parameter = kernelDeclaration.parameters.source;
  if (!parameter || !kernel.readsSecond || step.values.source !== undefined) return step;
  const source = await chooseSource(open, kernel.title, parameter);
  return source === undefined ? undefined : { ...step, values: { ...step.values, source } };
}

/** Adds the kernel to the end of the selected layer's stack. */
export async function addKernel(
  open: OpenDocument,
  file: KernelFile,
): Promise<OperationStep | undefined> {
  const { id } = open.layer;
  const kernel = parseKernelFile(await resources.file(file.reference));
  const bare = createStep({ op: kernelDeclaration.name, values: { file: listFile(file) } });
  const step = await withSecondPicture(open, bare, kernel);
  if (!step) return undefined;
  await appendStep(open, id, step, kernel.title);
  layout.lower = 'operations';
  return step;
}

export async function addOfferedKernel(
  open: OpenDocument,
  { grant, name }: ChosenFile,
): Promise<void> {
  await addKernel(open, { reference: await host.request('kernels.import', grant), name });
}

export async function addNewKernel(open: OpenDocument): Promise<OperationStep | undefined> {
  const reference = await host.request('kernels.store', { name: NEW_NAME, text: NEW_TEXT });
  return addKernel(open, { reference, name: NEW_NAME });
}
