import { compileKernel } from './compile-kernel';
import { countLoopTurns } from './endless-loops';
import { kernelPass, type KernelCall } from './kernel-pass';
import { parseKernelFile, type UserKernel } from './user-kernel';
import type { Picture } from '../../engine/picture';
import type { Size } from '../../base/geometry/rect';
import { defineOperation, type Operation } from '../declaring/operation';
import type { Resolved } from '../declaring/parameters';

const PARAMETERS = {
  file: {
    type: 'file',
    label: 'Kernel',
    description: 'A .wgsl file. Its own parameters are given beside this one.',
    extensions: ['wgsl'],
    parse: parseKernelFile,
  },
  source: {
    type: 'image',
    label: 'Source',
    description: 'A second picture, which the kernel reads with second().',
    optional: true,
  },
} as const;

export type KernelValues = Resolved<typeof PARAMETERS>;

export function kernelCall(
  first: Picture,
  values: KernelValues,
  level = 0,
  fullSize: Size = first,
): KernelCall {
  return { kernel: values.file, values, first, second: values.source?.at(level), level, fullSize };
}

/** The operation as one file makes it: with that file's name and parameters. */
export function kernelOperation(file: UserKernel): Operation {
  const own = file.parameters.map(({ name, parameter }) => [name, parameter] as const);
  return {
    ...kernel,
    title: file.title,
    summary: file.summary ?? kernel.summary,
    parameters: {
      ...PARAMETERS,
      source: { ...PARAMETERS.source, unused: !file.readsSecond },
      ...Object.fromEntries(own),
    },
    extension: undefined,
    check: ({ source }) =>
      file.readsSecond && source === undefined
        ? `${file.fileName} reads a second picture, so it needs a source.`
        : undefined,
  };
}

export const kernel: Operation = defineOperation({
  name: 'kernel',
  title: 'Custom Kernel',
  group: 'Filters',
  summary: 'Runs a WGSL function of your own for every pixel.',
  keywords: 'shader wgsl code custom',
  parameters: PARAMETERS,
  runsCode: true,
  extension: { parameter: 'file', operationFor: kernelOperation },

  async analyse(input, values, { engine, signal }) {
    await compileKernel(engine, values.file);
    return countLoopTurns(engine, kernelCall(input, values), signal);
  },

  passes(input, values, { level, full, analysis }) {
    return kernelPass(kernelCall(input, values, level, full.input), analysis);
  },
});
