import { existsSync } from 'node:fs';
import { FileError, UserError } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import { kindOfPath } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { rawIsKept } from '../system/disk/atomic-write';
import { identifyFile, readFileFacts, type FileFacts } from '../formats';
import type { Input } from './open/input';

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
