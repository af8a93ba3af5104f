import { spawn, type ChildProcess } from 'node:child_process';
import { UserError } from '@shared/base/errors';
import { batchEntry, nodeExecutable } from '../system/runtime/locations';
import { RunError, type Reply, type Request, type Task } from './tasks';

/** While one file is on the GPU, the others are being decoded or encoded. */
export const FILES_PER_PROCESS = 4;

/** Every picture's buffers set off a collection, and one that runs alongside takes far more CPU. */
const NODE_FLAGS = ['--single-threaded-gc', '--no-incremental-marking'];

const TUNING = {
  // Each file's codec holds a thread, and reading and writing must not queue behind them.
  UV_THREADPOOL_SIZE: String(FILES_PER_PROCESS + 4),
  // Faulting in fresh memory costs as much as decoding, so the next picture gets the last one's.
  GLIBC_TUNABLES: ['mmap_max=0', `trim_threshold=${2 ** 29}`, 'arena_max=1', 'hugetlb=1']
    .map((setting) => `glibc.malloc.${setting}`)
    .join(':'),
};

interface ProcessEvents {
  ready(software: boolean): void;
  /** It has no GPU, so another process would have none either. */
  unusable(message: string): void;
  /** `cause` is the end of a sentence. Its tasks never settle. */
  died(cause: string): void;
}

/** The parent's end of one child process, which has its own device and engine. */
export class RenderProcess {
  readonly exited: Promise<void>;
  /** Whether it got as far as opening the GPU. */
  started = false;
  readonly #child: ChildProcess;
  readonly #events: ProcessEvents;
  readonly #pending = new Map<number, (reply: Reply) => void>();
  #nextId = 0;
  #dead = false;

  constructor(
    readonly adapter: string | undefined,
    events: ProcessEvents,
  ) {
    this.#events = events;
    this.#child = spawn(nodeExecutable(), [...NODE_FLAGS, batchEntry], {
      env: { ...TUNING, ...process.env, LOZENGE_ADAPTER: adapter },
      // A crash prints a native stack trace, which is of no use to the user.
      stdio: ['ignore', 'ignore', process.env.LOZENGE_DEBUG ? 'inherit' : 'ignore', 'ipc'],
      windowsHide: true,
    });
    this.#child.on('message', (reply: Reply) => this.#receive(reply));
    this.exited = new Promise((resolve) => {
      this.#child.on('error', (error) => {
        this.#die(error.message);
        resolve();
      });
      this.#child.once('exit', (status, signal) => {
        this.#die(`the process crashed (${signal ?? `status ${status}`})`);
        resolve();
      });
    });
  }

  run(task: Task): Promise<unknown> {
    const request: Request = { id: this.#nextId++, task };
    return new Promise((resolve, reject) => {
      this.#pending.set(request.id, (reply) => {
        if (reply.kind === 'result') resolve(reply.result);
        if (reply.kind === 'error')
          reject(new (reply.endsRun ? RunError : UserError)('cannot-apply', reply.message));
      });
      // A send fails only when the process has died, and its exit reports that.
      if (this.#child.connected) this.#child.send(request, () => undefined);
    });
  }

  kill(): void {
    this.#dead = true;
    this.#child.kill('SIGKILL');
  }

  #receive(reply: Reply): void {
    if (this.#dead) return;
    switch (reply.kind) {
      case 'ready':
        this.started = true;
        return this.#events.ready(reply.software);
      case 'unusable':
        return this.#events.unusable(reply.message);
      case 'device-lost':
        return this.#die(reply.message.replace(/^The /, 'the ').replace(/\.$/, ''));
      case 'result':
      case 'error':
        this.#pending.get(reply.id)?.(reply);
        this.#pending.delete(reply.id);
    }
  }

  #die(cause: string): void {
    if (this.#dead) return;
    this.kill();
    this.#events.died(cause);
  }
}
