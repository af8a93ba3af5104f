import { extname } from 'node:path';
import { cannot, problemOf, type Problem } from '@shared/base/errors';
import { READABLE_EXTENSIONS, type FormatName } from '@shared/files/formats/formats';
import type { ReadOptions } from '@shared/files/formats/read-options';
import { identifyFile } from '../formats';
import { sidecarToUse } from '../storage/folder/find-sidecar';
import { digestOfFiles } from '../storage/folder/shelf';
import { fileError } from '../system/disk/file-errors';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { stampOf } from './contents';
import { realLocation } from '../system/disk/paths';
import { entryAt, stat } from '../system/disk/quick-calls';
import type { FoundFile } from './find-files';

export interface MeasuredFile extends FoundFile {
  /** Where its bytes are, which for a link is not its identity. */
  readonly real: string;
  readonly size: number;
  /** Changes when the file does, or when another takes its place. */
  readonly stamp: string;
  /** A digest of the edits that it is opened with. */
  readonly edits?: string;
}

/** A picture, or a file that should have been one and has a `problem`. */
export interface InputFile extends MeasuredFile {
  readonly format?: FormatName;
  readonly problem?: Problem;
  /** For each output that has fields, a digest of what they are filled with. */
  readonly filled?: readonly (string | undefined)[];
}

/** Without the dot, as it is spelt. */
export function extensionOf(path: string): string {
  return extname(path).slice(1);
}

export function namedLikePicture(path: string): boolean {
  return READABLE_EXTENSIONS.includes(extensionOf(path).toLowerCase());
}

export async function digestOfEdits(path: string, read: ReadOptions): Promise<string | undefined> {
  const sidecar = await sidecarToUse(path, read);
  return sidecar && digestOfFiles([sidecar.path]);
}

async function measure(file: FoundFile, read: ReadOptions): Promise<MeasuredFile> {
  try {
    const entry = await entryAt(file.path);
    const linked = entry?.isSymbolicLink();
    const status = !entry || linked ? await stat(file.path) : entry;
    const real = linked ? await realLocation(file.path) : file.identity;
    const measured = { ...file, real, size: status.size, stamp: stampOf(status) };
    const edits = await digestOfEdits(file.path, read);
    return edits ? { ...measured, edits, stamp: `${measured.stamp} ${edits}` } : measured;
  } catch {
    // Opening it will fail too, and say why.
    return { ...file, real: file.identity, size: 0, stamp: '' };
  }
}

export async function measureFiles(
  files: readonly FoundFile[],
  signal: AbortSignal,
  read: ReadOptions = {},
): Promise<MeasuredFile[]> {
  const measured = new Array<MeasuredFile>(files.length);
  await concurrently(files, FILE_LANES, async (file, index) => {
    signal.throwIfAborted();
    measured[index] = await measure(file, read);
  });
  return measured;
}

async function recognise(file: MeasuredFile): Promise<InputFile | undefined> {
  if (file.error) return { ...file, problem: problemOf(fileError(file.error, 'open', file.path)) };
  try {
    const identity = await identifyFile(file.path);
    if (identity.kind === 'other') return undefined;
    if (identity.kind === 'image') return { ...file, format: identity.format };
    return {
      ...file,
      problem: problemOf(cannot('open', file.path, 'unsupported', identity.reason)),
    };
  } catch (error) {
    return namedLikePicture(file.path) ? { ...file, problem: problemOf(error) } : undefined;
  }
}

/** The files that are inputs, by their content and in the same order. */
export async function recogniseInputs(
  files: readonly MeasuredFile[],
  signal: AbortSignal,
): Promise<InputFile[]> {
  const inputs = new Array<InputFile | undefined>(files.length);
  await concurrently(files, FILE_LANES, async (file, index) => {
    signal.throwIfAborted();
    inputs[index] = await recognise(file);
  });
  return inputs.filter((input) => input !== undefined);
}
