import { availableParallelism, totalmem } from 'node:os';
import { unlessAborted } from '@shared/base/async/unless-aborted';
import { FileError, problemOf, type Problem } from '@shared/base/errors';
import { MAX_JOBS } from '@shared/files/batch/options';
import type { CallOptions } from '@shared/protocol/caller';
import type { RenderRequests } from '@shared/protocol/render';
import type { InputOf, OutputOf, ProgressOf } from '@shared/protocol/tables';
import { FILES_PER_PROCESS, RenderProcess } from './render-process';
import { RunError } from './run-error';

const MIN_AUTOMATIC_JOBS = 2;
const MAX_AUTOMATIC_JOBS = 24;
const MEMORY_PER_JOB = 2 ** 30;
const MAX_FAILED_STARTS = 3;
/** Enough callers at once to keep the largest pool full, while many wait for a page of the record. */
export const POOL_LANES = 4 * MAX_JOBS;

/** A software adapter shares the cores with the codecs. With a GPU, each core can drive a process. */
function automaticJobs(software: boolean): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const byCores = availableParallelism() * (software ? 0.5 : FILES_PER_PROCESS);
  const jobs = Math.min(
    Math.max(byCores, FILES_PER_PROCESS),
    memory / MEMORY_PER_JOB,
    MAX_AUTOMATIC_JOBS,
  );
  return Math.max(MIN_AUTOMATIC_JOBS, Math.floor(jobs));
}

interface Ticket {
  /** The file that it is about. */
  readonly input: string;
  readonly signal: AbortSignal | undefined;
  send(child: RenderProcess): Promise<unknown>;
  /** Set once it has been in a process that died. */
  alone: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Runs tasks in child processes. When one dies, each task that was in it is tried again with
 * nothing else running, so only the task that kills a process twice fails. An idle pool does not keep
 * Node alive.
 */
export class ProcessPool {
  #adapter: string | undefined;
  #jobs: number | undefined;
  readonly #running = new Map<RenderProcess, Set<Ticket>>();
  readonly #waiting: Ticket[] = [];
  readonly #exits = new Set<Promise<void>>();
  #failedStarts = 0;
  #paused = false;
  #closedBy: unknown;

  /** `jobs` is the number of files in flight: by default, from the cores, memory and adapter. */
  constructor(jobs?: number, adapter = process.env.LOZENGE_ADAPTER) {
    this.#adapter = adapter;
    this.#jobs = jobs;
  }

  /** Starts a process ahead of the first task, so that it loads while files are being found. */
  warmUp(): void {
    if (this.#running.size === 0) this.#start()[0].keepAlive(false);
  }

  run<Name extends keyof RenderRequests>(
    name: Name,
    task: InputOf<RenderRequests[Name]>,
    options: CallOptions<ProgressOf<RenderRequests[Name]>> = {},
  ): Promise<OutputOf<RenderRequests[Name]>> {
    const { signal } = options;
    const send = ({ caller }: RenderProcess): Promise<unknown> =>
      caller.request(name, task, options);
    const result = new Promise<OutputOf<RenderRequests[Name]>>((resolve, reject) => {
      this.#waiting.push({ input: task.input, signal, send, alone: false, resolve, reject });
      this.#pump();
    });
    return unlessAborted(result, signal);
  }

  /** Stops at once and frees the memory. Work in flight starts again on `resume`. */
  pause(): void {
    this.#paused = true;
    this.#waiting.unshift(...this.#killAll());
  }

  resume(): void {
    this.#paused = false;
    this.#pump();
  }

  /** Rejects every task, now and later, with `reason`. Resolves when the processes have gone. */
  async close(reason: unknown = AbortSignal.abort().reason): Promise<void> {
    this.#closedBy ??= reason;
    this.#waiting.unshift(...this.#killAll());
    this.#pump();
    await Promise.all(this.#exits);
  }

  #killAll(): Ticket[] {
    const tickets = [...this.#running.values()].flatMap((set) => [...set]);
    for (const child of this.#running.keys()) child.kill();
    this.#running.clear();
    return tickets;
  }

  #pump(): void {
    if (this.#closedBy) {
      for (const ticket of this.#waiting.splice(0)) ticket.reject(this.#closedBy);
    }
    for (let next = this.#waiting[0]; next && this.#hasRoomFor(next); next = this.#waiting[0]) {
      this.#waiting.shift();
      if (next.signal?.aborted) next.reject(next.signal.reason);
      else this.#send(next);
    }
    for (const [child, tickets] of this.#running) child.keepAlive(tickets.size > 0);
  }

  #hasRoomFor(ticket: Ticket): boolean {
    if (this.#paused) return false;
    const busy = [...this.#running.values()].flatMap((set) => [...set]);
    if (ticket.alone || busy.some(({ alone }) => alone)) return busy.length === 0;
    // Until a process says which adapter it has, start as many as would suit either kind.
    return busy.length < (this.#jobs ?? automaticJobs(true));
  }

  #send(ticket: Ticket): void {
    const free = [...this.#running].find(([, tickets]) => tickets.size < FILES_PER_PROCESS);
    const [child, tickets] = free ?? this.#start();
    tickets.add(ticket);
    const settle = (finish: () => void): void => {
      if (!this.#running.has(child)) return;
      tickets.delete(ticket);
      finish();
      this.#pump();
    };
    ticket.send(child).then(
      (result) => settle(() => ticket.resolve(result)),
      (error: unknown) => {
        const endsRun = problemOf(error).code === 'disk-full';
        settle(() => ticket.reject(endsRun ? RunError.from(error) : error));
      },
    );
  }

  #start(): [RenderProcess, Set<Ticket>] {
    const child = new RenderProcess(this.#adapter, {
      ready: (software) => {
        this.#failedStarts = 0;
        this.#jobs ??= automaticJobs(software);
        this.#pump();
      },
      unusable: (problem) => void this.close(new RunError('no-gpu', problem.message, problem)),
      died: (cause) => this.#replace(child, cause),
    });
    this.#exits.add(child.exited);
    void child.exited.then(() => this.#exits.delete(child.exited));
    const tickets = new Set<Ticket>();
    this.#running.set(child, tickets);
    return [child, tickets];
  }

  /** A driver may crash as it opens. Unless it was asked for, the bundled adapter takes over. */
  #cannotStart(cause: Problem): void {
    if (this.#adapter) {
      void this.close(
        new RunError('crashed', `The process that handles pictures cannot start. ${cause.message}`),
      );
    }
    this.#adapter ||= 'software';
    this.#failedStarts = 0;
  }

  #replace(child: RenderProcess, cause: Problem): void {
    const tickets = [...(this.#running.get(child) ?? [])];
    this.#running.delete(child);
    // One that was started before the change of adapter says nothing about the new one.
    const failedToStart = !child.started && child.adapter === this.#adapter;
    if (failedToStart && ++this.#failedStarts >= MAX_FAILED_STARTS) this.#cannotStart(cause);
    for (const ticket of tickets.reverse()) {
      if (ticket.alone && child.started) {
        const reason = cause.message.charAt(0).toLowerCase() + cause.message.slice(1);
        const wording = (name: string): string => `${name} could not be processed: ${reason}`;
        ticket.reject(
          new FileError(cause.code, ticket.input, wording, { nextStep: cause.nextStep }),
        );
      } else {
        ticket.alone = true;
        this.#waiting.unshift(ticket);
      }
    }
    this.#pump();
  }
}
