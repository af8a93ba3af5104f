import { open } from 'node:fs/promises';
import { writeFully } from './scratch';

/** Where an encoder puts its bytes. They must not be changed afterwards. */
export interface Sink {
  readonly length: number;
  append(bytes: Uint8Array): Promise<void>;
  /** Replaces the first bytes, for a header that depends on what follows it. */
  rewriteStart(bytes: Uint8Array): Promise<void>;
}

type Writer = (sink: Sink) => Promise<void>;

export async function appendAll(sink: Sink, parts: Iterable<Uint8Array>): Promise<void> {
  for (const part of parts) await sink.append(part);
}

export async function writeToMemory(write: Writer): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let start: Uint8Array = new Uint8Array();
  const sink = {
    length: 0,
    async append(bytes: Uint8Array): Promise<void> {
      parts.push(bytes);
      sink.length += bytes.length;
    },
    async rewriteStart(bytes: Uint8Array): Promise<void> {
      start = bytes;
    },
  };
  await write(sink);
  const whole = Buffer.concat(parts);
  whole.set(start);
  return whole;
}

/** Returns the length of the file. */
export async function writeToFile(
  path: string,
  write: Writer,
  signal: AbortSignal | undefined,
): Promise<number> {
  const file = await open(path, 'wx');
  const sink = {
    length: 0,
    async append(bytes: Uint8Array): Promise<void> {
      signal?.throwIfAborted();
      await writeFully(file, bytes, sink.length);
      sink.length += bytes.length;
    },
    rewriteStart: (bytes: Uint8Array): Promise<void> => writeFully(file, bytes, 0),
  };
  await write(sink).finally(() => file.close());
  return sink.length;
}
