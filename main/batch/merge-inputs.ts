import { basename, dirname, resolve } from 'node:path';
import { cannot, UsageError, UserError } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { withDefaults } from '@shared/files/options/declaration';
import { isFrameOf } from '@shared/files/output/numbered-frames';
import { recipeOf, referencesOf } from '@shared/files/recipe/recipe';
import type { MergeJob } from '@shared/protocol/render';
import { isFolder, realLocation } from '../system/disk/paths';
import { withoutStrayDocuments } from './documents';
import { findFiles, inNaturalOrder } from './find-files';
import { measureFiles, recogniseInputs, type InputFile } from './inputs';

interface Found {
  readonly files: readonly InputFile[];
  readonly notices: readonly Notice[];
}

interface Given extends InputFile {
  /** By the user, and not only found in a folder. */
  readonly named: boolean;
}

/** A file that is named must be a picture, and opening it will say if it is not. */
async function filesAt(path: string, job: MergeJob, signal: AbortSignal): Promise<Given[]> {
  if (!(await isFolder(path))) {
    const file = { path, identity: await realLocation(path), relative: basename(path) };
    return (await measureFiles([file], signal)).map((one) => ({ ...one, named: true }));
  }
  const { recursive, include, exclude } = job;
  const sources = {
    ...withDefaults(BATCH_OPTIONS, { recursive, include, exclude }),
    paths: [path],
  };
  const { files } = await findFiles(sources, undefined, signal);
  const inputs = await recogniseInputs(await measureFiles(files, signal), signal);
  return inputs.map((input) => ({ ...input, named: false }));
}

/** An earlier result that lies in a source folder cannot be told from a picture, so the user must say. */
async function withoutOutput(
  files: readonly Given[],
  job: MergeJob,
  sheets: boolean,
): Promise<Given[]> {
  const { output, ifExists } = job;
  const real = await realLocation(output);
  const folder = await realLocation(dirname(resolve(output)));
  const isOutput = (path: string): boolean =>
    path === real ||
    (sheets && dirname(path) === folder && isFrameOf(basename(output), basename(path)));
  const used = await Promise.all(referencesOf(recipeOf(job.operations)).map(realLocation));
  if (used.some(isOutput)) throw cannot('write', output, 'file-exists', 'an operation reads it');
  const clash = files.find((file) => isOutput(file.real));
  if (clash && ifExists !== 'overwrite') {
    throw new UsageError(`${clash.path} is one of the inputs, and the result would replace it.`, {
      subject: clash.path,
      nextStep: 'Write to another name, or add --if-exists overwrite.',
    });
  }
  return files.filter((file) => file.named || !isOutput(file.real));
}

/** In the order given, each folder by name. With a `sort`, all by name. `sheets` may be numbered files. */
export async function findMergeInputs(
  job: MergeJob,
  sheets: boolean,
  signal: AbortSignal,
): Promise<Found> {
  const { paths, include = [], pdfs, sort, read } = job;
  const template = read.template === undefined ? undefined : await realLocation(read.template);
  const found: Given[][] = [];
  for (const path of paths) found.push(await filesAt(path, job, signal));
  const given = found.flat().filter(({ real }) => real !== template);
  const { inputs, notice } = withoutStrayDocuments(given, { paths, include, pdfs, watch: false });
  const files = await withoutOutput(inputs, job, sheets);
  if (files.length === 0)
    throw new UserError('no-input', `There are no pictures in ${paths.join(', ')}.`);
  return { files: sort ? inNaturalOrder(files) : files, notices: notice ? [notice] : [] };
}
