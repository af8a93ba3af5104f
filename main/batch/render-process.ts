import type { Problem } from '@shared/base/errors';
import type { Caller } from '@shared/protocol/caller';
import { RENDER_EVENTS, RENDER_REQUESTS, type RenderRequests } from '@shared/protocol/render';
import { Child } from '../system/processes/child';
import { batchEntry } from '../system/runtime/locations';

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
  unusable(problem: Problem): void;
  /** Its requests never settle. */
  died(cause: Problem): void;
}

/** The parent's end of one child process, which has its own device and engine. */
export class RenderProcess {
  readonly caller: Caller<RenderRequests, typeof RENDER_EVENTS>;
  readonly exited: Promise<void>;
  /** Whether it got as far as opening the GPU. */
  started = false;
  readonly #child: Child<RenderRequests, Record<never, never>, typeof RENDER_EVENTS>;
  readonly #events: ProcessEvents;
  #dead = false;

  constructor(
    readonly adapter: string | undefined,
    events: ProcessEvents,
  ) {
    this.#events = events;
    this.#child = new Child(
      {
        args: [...NODE_FLAGS, batchEntry],
        env: { ...TUNING, ...process.env, LOZENGE_ADAPTER: adapter },
        // A crash prints a native stack trace, which is of no use to the user.
        stderr: process.env.LOZENGE_DEBUG ? 'inherit' : 'ignore',
      },
      // A pipe fails only when the process has died, and its exit reports that.
      {
        asks: RENDER_REQUESTS,
        answers: {},
        handlers: {},
        events: RENDER_EVENTS,
        onError: () => undefined,
      },
    );
    this.caller = this.#child.caller;
    this.caller.on('gpu.ready', ({ software }) => {
      this.started = true;
      events.ready(software);
    });
    this.caller.on('gpu.unusable', events.unusable);
    this.caller.on('gpu.lost', (problem) => this.#die(problem));
    this.exited = this.#child.ended.then(({ spawned, detail }) =>
      this.#die({
        code: 'crashed',
        message: `The process ${spawned ? 'crashed' : 'failed'} (${detail}).`,
      }),
    );
  }

  keepAlive(wanted: boolean): void {
    this.#child.keepAlive(wanted);
  }

  kill(): void {
    this.#dead = true;
    this.#child.kill();
  }

  #die(cause: Problem): void {
    if (this.#dead) return;
    this.kill();
    this.#events.died(cause);
  }
}
