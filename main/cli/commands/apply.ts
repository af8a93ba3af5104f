import { existsSync } from 'node:fs';
import { explain, UsageError } from '@shared/base/errors';
import { WRITABLE_FORMATS, writableFormatOfPath } from '@shared/files/formats/formats';
import type { Edit } from '@shared/operations/declaring/operation';
import { anyJoinsSlices } from '@shared/operations/registry';
import { readCount } from '@shared/files/options/reading';
import { PLAIN_OUTPUT } from '@shared/files/recipe/recipe';
import { parseRawLayout, type RawLayout } from '@shared/imaging/volumes/raw-layout';
import { isFolder, realLocation } from '../../batch/find-files';
import type { OpenOptions } from '../../formats';
import { openInput, volumeInput, type Input } from '../../jobs/open/input';
import { aboutFile, Renderer } from '../../jobs/renderer';
import { openRawVolume } from '../../jobs/open/raw-volume';
import { openSliceFolder } from '../../jobs/open/slice-folder';
import { makeFolderFor } from '../../system/disk/atomic-write';
import type { EditFlags } from '../edit-flags';
import { EXIT, onInterrupt } from '../exit';
import { ProgressBar } from '../progress-bar';
import { recipeFromFlags } from '../recipe-from-flags';
import { printError } from '../terminal';

export interface ApplyFlags extends EditFlags {
  readonly output: string;
  readonly ifExists?: 'skip' | 'overwrite';
  readonly recipeOutput?: string;
  readonly raw?: string;
}

async function openSource(
  path: string,
  edits: readonly Edit[],
  raw: RawLayout | undefined,
  options: OpenOptions,
): Promise<Input> {
  if (raw) return volumeInput(await openRawVolume(path, raw));
  if (anyJoinsSlices(edits) && (await isFolder(path)))
    return volumeInput(await openSliceFolder(path));
  return openInput(path, options);
}

export async function apply(path: string, flags: ApplyFlags): Promise<number> {
  const { output: outputPath, ifExists } = flags;
  const format = writableFormatOfPath(outputPath)?.name;
  if (!format) {
    throw new UsageError(
      `Cannot write ${outputPath}: its extension must be one of ${WRITABLE_FORMATS.flatMap(({ extensions }) => extensions).join(', ')}.`,
    );
  }
  const { operations, outputs, read } = await recipeFromFlags(flags);
  const number = readCount('--recipe-output', flags.recipeOutput ?? 1, outputs.length);
  const output = outputs[number - 1] ?? PLAIN_OUTPUT;
  const edits = [...operations, ...output.operations];
  const raw = flags.raw === undefined ? undefined : parseRawLayout(flags.raw);

  if (ifExists === 'skip' && existsSync(outputPath)) {
    printError(`${outputPath} already exists, so nothing was written.`);
    return EXIT.done;
  }
  const inPlace =
    existsSync(path) && (await realLocation(path)) === (await realLocation(outputPath));
  if (inPlace && ifExists !== 'overwrite') {
    throw new UsageError(`${outputPath} is the input. To replace it, add --if-exists overwrite.`);
  }

  const interruption = new AbortController();
  const { signal } = interruption;
  onInterrupt(() => interruption.abort());
  const [input, renderer] = await Promise.all([
    openSource(path, edits, raw, { ...read, signal }),
    Renderer.open(),
  ]);
  await makeFolderFor(outputPath);
  const bar = new ProgressBar();
  try {
    const { notices } = await renderer.write(
      input,
      {
        path: outputPath,
        overwrite: ifExists !== 'skip',
        replacesOriginal: inPlace,
        operations: edits,
        options: { ...output.options, format },
      },
      { signal, onProgress: (fraction) => bar.showFraction(fraction) },
    );
    for (const notice of notices) bar.interrupt(`${path}: ${explain(notice, 'command')}`);
    return EXIT.done;
  } catch (error) {
    throw aboutFile(error, path);
  } finally {
    bar.clear();
    await input.close();
  }
}
