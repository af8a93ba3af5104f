import { spawn, type ChildProcess } from 'node:child_process';
import { Socket } from 'node:net';
import type { Caller } from '@shared/protocol/caller';
import type { EventTable, RequestTable } from '@shared/protocol/tables';
import { nodeExecutable } from '../runtime/locations';
import { Connection, PIPE, type Side } from './connection';

/** `detail` is a signal, a status or the system's message. */
export interface Ending {
  readonly spawned: boolean;
  readonly detail: string;
}

export function describeEnding({ spawned, detail }: Ending): string {
  return `${spawned ? 'stopped' : 'could not start'} (${detail})`;
}

interface Launch {
  /** Node's flags, the script and its arguments. */
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly stderr: 'ignore' | 'inherit' | ((text: string) => void);
}

/** A plain Node process that we started, and the parent's end of its pipe. */
export class Child<
  Asks extends RequestTable,
  Answers extends RequestTable = Record<never, never>,
  Events extends EventTable = Record<never, never>,
> {
  /** Requests that are open when it ends are for its owner to fail, or to repeat. */
  readonly caller: Caller<Asks, Events>;
  readonly ended: Promise<Ending>;
  readonly #process: ChildProcess;
  readonly #pipe: Socket;

  constructor({ args, env, stderr }: Launch, side: Side<Asks, Answers, Events>) {
    const child = spawn(nodeExecutable(), args, {
      stdio: ['ignore', 'ignore', typeof stderr === 'string' ? stderr : 'pipe', 'overlapped'],
      env,
      windowsHide: true,
    });
    this.#process = child;
    // There is no pipe when the system has run out of them, which `ended` reports.
    this.#pipe = (child.stdio?.[PIPE] as Socket | undefined) ?? new Socket();
    this.caller = new Connection(this.#pipe, side).caller;
    if (typeof stderr !== 'string') child.stderr?.on('data', (text) => stderr(String(text)));
    this.ended = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve({ spawned: false, detail: message }));
      child.once('exit', (status, signal) =>
        resolve({ spawned: true, detail: signal ?? `status ${status}` }),
      );
    });
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  /** Whether this process stays alive for the child's sake. At first it does. */
  keepAlive(wanted: boolean): void {
    for (const handle of [this.#process, this.#pipe]) handle[wanted ? 'ref' : 'unref']();
  }

  /** It tidies up and exits when its pipe closes, which also happens if this process dies. */
  disconnect(): void {
    this.#pipe.destroy();
  }

  kill(): void {
    // Whoever awaits `ended` must live to see it.
    this.#process.ref();
    this.#process.kill('SIGKILL');
    this.disconnect();
  }
}
