import { lstat, stat } from 'node:fs/promises';
import { Notices, type Notice } from '@shared/base/notices';
import { UsageError } from '@shared/base/errors';
import {
  outputFormatNamed,
  outputFormatOfPath,
  WRITABLE_EXTENSIONS,
} from '@shared/files/formats/formats';
import type { OutputFormat } from '@shared/files/formats/formats';
import { isNumbered, numberedPaths } from '@shared/files/output/numbered-frames';
import { fileExists, writeAtomically } from '../../system/disk/atomic-write';
import { entryAt } from '../../system/disk/quick-calls';
import { checkLosses } from './losses';
import { prepareWithinSource } from './never-larger';
import { atPage } from './pages';
import { prepareFile } from './prepare-file';
import type { EncodeRequest, EncodeResult, ExportRequest, ExportResult } from './request';
import { writeToFile, writeToMemory } from '../../formats/common/bytes/sink';

function formatFor(name: string | undefined, path: string): OutputFormat {
  const format = name === undefined ? outputFormatOfPath(path) : outputFormatNamed(name);
  if (format) return format;
  throw new UsageError(
    `Cannot write ${path}: the format must be one of ${WRITABLE_EXTENSIONS.join(', ')}.`,
    { subject: path },
  );
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  if (!(await entryAt(a))) return false;
  const [first, second] = await Promise.all(
    [a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

/** A caller that writes by way of another name says itself what the file replaces. */
async function withReplaced(request: ExportRequest): Promise<ExportRequest> {
  const { original, path, replaces } = request;
  const inPlace = !replaces && original && (await isSameFile(path, original.path));
  return inPlace ? { ...request, replaces: original } : request;
}

async function exportFile(
  given: ExportRequest,
  format: OutputFormat,
  notices: Notices,
): Promise<Omit<ExportResult, 'notices'>> {
  const request = await withReplaced(given);
  const { path, signal } = request;
  const file = await prepareWithinSource(request, { format, subject: path, notices });
  checkLosses(request, file.losses);
  let bytes = 0;
  const write = async (temporary: string): Promise<void> => {
    bytes = await writeToFile(temporary, file.write, signal);
    signal?.throwIfAborted();
  };
  await writeAtomically(path, write, request);
  notices.include(...file.losses);
  return { ...file.size, bytes, paths: [path], whole: file.whole };
}

async function exportNumbered(
  request: ExportRequest,
  format: OutputFormat,
  notices: Notices,
): Promise<Omit<ExportResult, 'notices'>> {
  const { frames, overwrite, picture, onProgress } = request;
  const paths = numberedPaths(request.path, frames);
  // A clash is found before the first frame is written, not half way through.
  for (const path of overwrite ? [] : paths) {
    if (await lstat(path).catch(() => undefined)) throw fileExists(path);
  }
  let total = { width: 0, height: 0, bytes: 0 };
  for (const [frame, path] of paths.entries()) {
    const still: ExportRequest = {
      ...request,
      path,
      frames: 1,
      original: atPage(request.original, frame),
      replaces: undefined,
      picture: () => picture(frame),
      onProgress: (fraction) => onProgress?.((frame + fraction) / frames),
    };
    const written = await exportFile(still, format, notices);
    total = { ...(frame === 0 ? written : total), bytes: total.bytes + written.bytes };
  }
  return { ...total, paths };
}

/** Renders, encodes and writes atomically. */
export async function exportImage(request: ExportRequest): Promise<ExportResult> {
  const { options, frames, signal, onProgress } = request;
  signal?.throwIfAborted();
  const format = formatFor(options.format, request.path);
  const notices = new Notices();
  const written = await (
    isNumbered(format, options, frames, request.source) ? exportNumbered : exportFile
  )(request, format, notices);
  onProgress?.(1);
  return { ...written, notices: [...notices] };
}

/** The bytes that `exportImage` would write, or for numbered frames the first file. Needs `options.format`. */
export async function encodeImage(request: EncodeRequest): Promise<EncodeResult> {
  const { options, frames, onProgress } = request;
  const subject = 'the picture';
  const format = formatFor(options.format, subject);
  const notices = new Notices();
  const one = isNumbered(format, options, frames, request.source)
    ? { ...request, frames: 1 }
    : request;
  const file = await prepareWithinSource(one, { format, subject, notices });
  const data = await writeToMemory(file.write);
  onProgress?.(1);
  return { ...file.size, data, notices: [...notices, ...file.losses] };
}

/** What `exportImage` would lose. It renders nothing. */
export async function lossesOfExport(request: ExportRequest): Promise<readonly Notice[]> {
  const { options, frames, path } = request;
  const format = formatFor(options.format, path);
  if (isNumbered(format, options, frames, request.source)) return [];
  return (await prepareFile(request, { format, subject: path, notices: new Notices() })).losses;
}
