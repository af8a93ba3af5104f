import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { parseFileList, tidyListedPath } from '@shared/files/batch/file-list';
import type { BatchJob, IfExists, Shard } from '@shared/files/batch/job';
import { UsageError } from '@shared/base/errors';
import { decodeText } from '@shared/base/strings/decode-text';
import { fileError } from '../system/disk/file-errors';
import type { EditFlags } from './edit-flags';
import { recipeFromFlags } from './recipe-from-flags';

export interface JobFlags extends EditFlags {
  readonly output: string;
  readonly recursive?: boolean;
  readonly include?: string[];
  readonly exclude?: string[];
  readonly ifExists: IfExists;
  readonly dryRun?: boolean;
  readonly watch?: boolean;
  readonly filesFrom?: string;
  readonly shard?: string;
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

function readShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard must be I/N with I from 1 to N, such as 2/8, not "${text}".`);
}

export async function jobFromFlags(paths: readonly string[], flags: JobFlags): Promise<BatchJob> {
  const { output, recursive = false, include = [], exclude = [], filesFrom, retry, shard } = flags;
  const { ifExists, dryRun, watch } = flags;
  if (paths.length === 0 && filesFrom === undefined) {
    throw new UsageError('Give at least one folder or file to process, or --files-from.');
  }
  // An unset shell variable must not come to mean the current folder.
  if ([output, ...paths].includes('')) throw new UsageError('A folder or file name is empty.');
  if (watch && (dryRun || filesFrom || shard || retry)) {
    throw new UsageError('--watch cannot go with --dry-run, --files-from, --shard or --retry.');
  }
  const recipe = await recipeFromFlags(flags);
  const listed = filesFrom === undefined ? undefined : await readList(filesFrom);
  return {
    sources: { paths, listed, recursive, include, exclude },
    destination: output,
    recipe,
    ifExists,
    dryRun,
    watch,
    shard: shard === undefined ? undefined : readShard(shard),
    only: retry === undefined ? undefined : await readFailures(retry),
  };
}
