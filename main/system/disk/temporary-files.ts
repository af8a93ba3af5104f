import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync, rmSync } from 'node:fs';
import { lstat, readdir, rm, unlink, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode } from './file-errors';

/** It names its owner. The target's name is no part of it, so it fits beside a name of any length. */
const TEMPORARY_NAME = /^\.lozenge-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}\.(?:tmp|v)$/;
/** There is no asking whether a process on another machine is running. */
const FOREIGN_IDLE_MILLISECONDS = 6 * 3600 * 1000;

/** Containers can share a host name, and still number their processes apart. */
function processNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

const MACHINE = createHash('sha256')
  .update(hostname() + processNamespace())
  .digest('hex')
  .slice(0, 8);

type Extension = 'tmp' | 'v';

export function temporaryName(extension: Extension = 'tmp'): string {
  return `.lozenge-${MACHINE}-${process.pid}-${randomBytes(6).toString('hex')}.${extension}`;
}

export function isTemporaryName(name: string): boolean {
  return TEMPORARY_NAME.test(name);
}

/** In a container, a killed process can stay in the table because nothing collects it. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** The time by the clock that dates the folder's files, which on a share is not this machine's. */
async function timeIn(folder: string): Promise<number> {
  const probe = temporaryPath(folder);
  try {
    await writeFile(probe, '');
    return (await lstat(probe)).mtimeMs;
  } catch {
    return 0;
  } finally {
    await removeTemporary(probe);
  }
}

async function isLeftover(folder: string, name: string): Promise<boolean> {
  const [, machine, pid] = TEMPORARY_NAME.exec(name) ?? [];
  if (!machine) return false;
  if (machine === MACHINE) return !isRunning(Number(pid));
  const status = await lstat(join(folder, name)).catch(() => undefined);
  return (
    status !== undefined && (await timeIn(folder)) - status.mtimeMs > FOREIGN_IDLE_MILLISECONDS
  );
}

const unfinished = new Set<string>();
const WHOLLY = { recursive: true, force: true, maxRetries: 3 };

function removeUnfinished(): void {
  for (const path of unfinished) {
    try {
      rmSync(path, WHOLLY);
    } catch {
      // It is a leftover, for the next run.
    }
  }
}

/** A new path in `folder`. What is put there goes at `removeTemporary`, or when the process exits. */
export function temporaryPath(folder: string, extension?: Extension): string {
  const path = join(folder, temporaryName(extension));
  if (unfinished.size === 0) process.on('exit', removeUnfinished);
  unfinished.add(path);
  return path;
}

export async function removeTemporary(path: string): Promise<void> {
  // It is usually a file, or gone already, and `rm` takes several calls to learn that.
  await unlink(path)
    .catch((error: unknown) => (errorCode(error) === 'ENOENT' ? undefined : rm(path, WHOLLY)))
    .catch(() => undefined);
  unfinished.delete(path);
  if (unfinished.size === 0) process.off('exit', removeUnfinished);
}

/** Removes the temporary files and folders that killed runs left. Those of live runs stay. */
export async function clearLeftovers(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    if (await isLeftover(folder, name)) await removeTemporary(join(folder, name));
  }
}

const cleared = new Map<string, Promise<void>>();

/** For a folder that this process may write to many times. */
export function clearLeftoversOnce(folder: string): Promise<void> {
  const clearing = cleared.get(folder) ?? clearLeftovers(folder);
  cleared.set(folder, clearing);
  return clearing;
}
