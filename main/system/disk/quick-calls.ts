// Handing a call to another thread costs ten times what a local disk takes to answer it, and a batch
// makes dozens for each file. A network share is the other way round, so the calls are timed.

import fs, { type Stats } from 'node:fs';
import { promisify } from 'node:util';
import { errorCode } from './file-errors';

const SLOW_MILLISECONDS = 0.2;
/** So that slow calls made on this thread take at most a twentieth of its time. */
const REST_PER_DELAY = 20;
/** After calls for this long, one goes to another thread, so that events are not kept waiting. */
const TURN_MILLISECONDS = 5;
/** More than this takes too long to copy here, even from memory. */
const MAX_QUICK_BYTES = 2 ** 18;

let restUntil = 0;
let spent = 0;

function timed<Result>(call: () => Result): Result {
  const start = performance.now();
  try {
    return call();
  } finally {
    const taken = performance.now() - start;
    spent += taken;
    if (taken > SLOW_MILLISECONDS) restUntil = start + taken * REST_PER_DELAY;
  }
}

async function quickly<Result>(
  here: () => Result,
  elsewhere: () => Promise<Result>,
): Promise<Result> {
  if (spent < TURN_MILLISECONDS && performance.now() >= restUntil) return timed(here);
  return elsewhere().finally(() => (spent = 0));
}

export function stat(path: string): Promise<Stats> {
  return quickly(
    () => fs.statSync(path),
    () => fs.promises.stat(path),
  );
}

/** Nothing if it is not there. */
export function statIfPresent(path: string): Promise<Stats | undefined> {
  return quickly(
    () => fs.statSync(path, { throwIfNoEntry: false }),
    () => fs.promises.stat(path),
  ).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  });
}

export function checkWritable(path: string): Promise<void> {
  const { W_OK } = fs.constants;
  return quickly(
    () => fs.accessSync(path, W_OK),
    () => fs.promises.access(path, W_OK),
  );
}

/** Nothing if it is not there, or cannot be looked at. A link is not followed. */
export function entryAt(path: string): Promise<Stats | undefined> {
  return quickly(
    () => fs.lstatSync(path, { throwIfNoEntry: false }),
    () => fs.promises.lstat(path),
  ).catch(() => undefined);
}

export async function withOpenFile<Result>(
  path: string,
  use: (descriptor: number, status: Stats) => Promise<Result>,
): Promise<Result> {
  // Opening a named pipe would otherwise wait for a writer.
  const flags = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
  const descriptor = await quickly(
    () => fs.openSync(path, flags),
    () => promisify(fs.open)(path, flags),
  );
  try {
    // Opening has fetched what this needs.
    return await use(descriptor, fs.fstatSync(descriptor));
  } finally {
    await quickly(
      () => fs.closeSync(descriptor),
      () => promisify(fs.close)(descriptor),
    );
  }
}

/** Fills `bytes` with what comes next, and gives the part that there was enough for. */
export async function readInto(descriptor: number, bytes: Buffer): Promise<Buffer> {
  let filled = 0;
  for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
    const rest = bytes.subarray(filled, filled + 2 ** 30);
    const elsewhere = async (): Promise<number> =>
      (await promisify(fs.read)(descriptor, rest, 0, rest.length, null)).bytesRead;
    count = await (rest.length > MAX_QUICK_BYTES
      ? elsewhere()
      : quickly(() => fs.readSync(descriptor, rest), elsewhere));
  }
  return bytes.subarray(0, filled);
}
