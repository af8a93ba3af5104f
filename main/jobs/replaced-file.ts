import { existsSync } from 'node:fs';
import { FileError, UserError } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import { kindOfPath } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { LossError } from '@shared/files/output/losses';
import type { OutputOptions } from '@shared/files/output/options';
import { rawIsKept } from '../system/disk/atomic-write';
import { identifyFile, readFileFacts, readImageHeader, type FileFacts } from '../formats';
import type { Input } from './open/input';
import { TEXT_IS_LOST } from './write/losses';

const WITHOUT_EDITS = {
  window: 'Choose another destination, or switch off “Use each picture’s own edits”.',
  command: 'Write to another name, or add --no-own-edits.',
};

/** A file that is about to be written over. */
export interface Replaced extends Pick<FileFacts, 'metadata'> {
  /** Present for a flat picture. */
  readonly picture?: FileFacts | undefined;
  /** It is the very file that was read, so it has any location that the input has. */
  readonly isInput?: true;
  /** What reading it leaves out, which no file that is made from it can have. */
  readonly unread: readonly Notice[];
}

export function replacedInput(input: Input): Replaced {
  const { path = '', sidecar, original, document, notices } = input.template?.photo ?? input;
  if (sidecar) {
    const wording = (name: string): string =>
      `${name} was not replaced, because its own edits would then be made twice.`;
    throw new FileError('not-replaced', path, wording, { nextStep: WITHOUT_EDITS });
  }
  const picture = document ? undefined : original;
  return { picture, metadata: original?.metadata ?? {}, unread: notices, isInput: true };
}

async function read(path: string, signal: AbortSignal | undefined): Promise<Replaced> {
  if (kindOfPath(path) === 'flat') {
    const picture = await readFileFacts(path, signal);
    return { picture, metadata: picture.metadata, unread: [] };
  }
  const { readLayered, wholeMetadata } = await import('../formats/read-layered');
  const file = await readLayered(path, undefined, signal);
  return { metadata: await wholeMetadata(file), unread: file.notices };
}

/** Undefined if there is no such file, or none that could be opened. */
export async function fileAt(path: string, signal?: AbortSignal): Promise<Replaced | undefined> {
  if (!existsSync(path)) return undefined;
  return read(path, signal).catch((error: unknown) => {
    if (error instanceof UserError) return undefined;
    throw error;
  });
}

/** Whatever its name, and whatever the user would allow. */
export async function refuseToReplaceRaw(path: string): Promise<void> {
  const identity = existsSync(path) ? await identifyFile(path).catch(() => undefined) : undefined;
  if (identity?.kind === 'image' && FORMATS[identity.format].fromSensor) throw rawIsKept(path);
}

/** A PDF's text cannot be made again from a picture, so it gives way only if the user insists. */
export async function refuseToLoseText(path: string, { allowLoss }: OutputOptions): Promise<void> {
  if (allowLoss || !existsSync(path)) return;
  const identity = await identifyFile(path).catch(() => undefined);
  if (identity?.kind !== 'image' || !FORMATS[identity.format].document) return;
  const loss = await readImageHeader(path).then(
    ({ header }) => header.metadata.typeset && TEXT_IS_LOST,
    () => 'It could not be read, so it may have text.',
  );
  if (loss) throw new LossError(path, [loss]);
}
