import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { parseFileList, tidyListedPath } from '@shared/files/batch/file-list';
import type { BatchJob } from '@shared/files/batch/job';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { withDefaults } from '@shared/files/options/declaration';
import { readOptions } from '@shared/files/options/reading';
import { flagOf } from '@shared/files/options/wording';
import { UsageError } from '@shared/base/errors';
import { decodeText } from '@shared/base/strings/decode-text';
import { fileError } from '../system/disk/file-errors';
import type { EditFlags } from './edit-flags';
import { recipeFromFlags } from './recipe-from-flags';
import { expandWildcards } from './wildcards';

export interface JobFlags extends EditFlags {
  readonly output: string;
  readonly filesFrom?: string;
  readonly retry?: string;
}

const Report = z.object({ files: z.array(z.object({ input: z.string(), status: z.string() })) });

async function readBytes(path: string): Promise<Buffer> {
  try {
    return await (path === '-' ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw fileError(error, 'open', path);
  }
}

async function readList(path: string): Promise<string[]> {
  return parseFileList(await readBytes(path)).map((line) => {
    const tidy = tidyListedPath(line);
    return tidy === line || existsSync(line) ? line : tidy;
  });
}

async function readFailures(path: string): Promise<string[]> {
  const text = decodeText(await readBytes(path));
  try {
    const { files } = Report.parse(JSON.parse(text));
    return files.filter(({ status }) => status === 'failed').map(({ input }) => input);
  } catch {
    throw new UsageError(`${path} is not the JSON report of a batch.`, { subject: path });
  }
}

export async function jobFromFlags(paths: readonly string[], flags: JobFlags): Promise<BatchJob> {
  const { output, filesFrom, retry } = flags;
  const options = withDefaults(BATCH_OPTIONS, readOptions(BATCH_OPTIONS, flags, flagOf));
  if (paths.length === 0 && filesFrom === undefined) {
    throw new UsageError('Give at least one folder or file to process, or --files-from.');
  }
  // An unset shell variable must not come to mean the current folder.
  if ([output, ...paths].includes('')) throw new UsageError('A folder or file name is empty.');
  if (options.watch && (filesFrom || retry)) {
    throw new UsageError('--watch cannot go with --files-from or --retry.');
  }
  const recipe = await recipeFromFlags(flags);
  const listed = filesFrom === undefined ? undefined : await readList(filesFrom);
  return {
    ...options,
    paths: await expandWildcards(paths),
    listed,
    destination: output,
    recipe,
    only: retry === undefined ? undefined : await readFailures(retry),
  };
}
