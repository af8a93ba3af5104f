import type { Duplex } from 'node:stream';

// Node's own IPC uses V8's wire format, which differs between Electron and the worker's Node.
// A frame here is a list of parts, each with its length: JSON first, then the bytes that it names.

const LENGTH_BYTES = 4;
const BYTES_KEY = '\0bytes';

export function sendMessage(stream: Duplex, message: unknown): void {
  const attached: Uint8Array[] = [];
  // JSON calls a Buffer's toJSON before the replacer, so the original is read from its holder.
  const json = JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value as unknown;
    return { [BYTES_KEY]: attached.push(original) };
  });
  const parts = [Buffer.from(json), ...attached];
  stream.cork();
  stream.write(lengthField(parts.length));
  for (const part of parts) {
    stream.write(lengthField(part.length));
    stream.write(part);
  }
  stream.uncork();
}

function lengthField(length: number): Buffer {
  const field = Buffer.alloc(LENGTH_BYTES);
  field.writeUInt32LE(length);
  return field;
}

/** Yields each array that it wants filled from the stream. */
function* readFrames(listener: (message: unknown) => void): Generator<Uint8Array, never> {
  const field = Buffer.alloc(LENGTH_BYTES);
  for (;;) {
    const parts: Uint8Array[] = [];
    yield field;
    for (let left = field.readUInt32LE(); left > 0; left--) {
      yield field;
      const part = new Uint8Array(field.readUInt32LE());
      yield part;
      parts.push(part);
    }
    listener(
      JSON.parse(new TextDecoder().decode(parts[0]), (_key, value: unknown) => {
        const index = (value as Record<string, number> | null)?.[BYTES_KEY];
        return index === undefined ? value : parts[index];
      }),
    );
  }
}

export function onMessage(stream: Duplex, listener: (message: unknown) => void): void {
  const frames = readFrames(listener);
  let wanted = frames.next().value;
  let filled = 0;
  stream.on('data', (chunk: Buffer) => {
    for (let used = 0; used < chunk.length;) {
      const copied = chunk.copy(wanted, filled, used);
      used += copied;
      filled += copied;
      while (filled === wanted.length) [wanted, filled] = [frames.next().value, 0];
    }
  });
}
