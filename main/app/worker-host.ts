import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { UserError } from '@shared/base/errors';
import { Caller, type CallOptions } from '@shared/protocol/caller';
import type { Call, Handlers } from '@shared/protocol/responder';
import type { InputOf, OutputOf, ProgressOf } from '@shared/protocol/tables';
import { WORKER_REQUESTS, type WorkerRequests } from '@shared/protocol/worker';
import { nodeExecutable, workerEntry } from '../system/runtime/locations';
import type { Log } from '../storage/log';
import { onMessage, sendMessage } from '../system/message-stream';

export class WorkerStopped extends UserError {}

interface WorkerOptions {
  readonly assetFolder: string;
  readonly adapter: string | undefined;
  readonly log: Log;
}

interface Running {
  readonly child: ChildProcess;
  readonly caller: Caller<WorkerRequests, Record<string, never>>;
}

/** The plain Node process that decodes and exports. Another starts when one has died. */
export class WorkerHost {
  #running: Running | undefined;

  constructor(private readonly options: WorkerOptions) {}

  /** For work that is safe to do twice: it is tried once more if the worker dies under it. */
  async request<Name extends keyof WorkerRequests>(
    name: Name,
    input: InputOf<WorkerRequests[Name]>,
    options: CallOptions<ProgressOf<WorkerRequests[Name]>> = {},
  ): Promise<OutputOf<WorkerRequests[Name]>> {
    try {
      return await this.caller.request(name, input, options);
    } catch (error) {
      if (!(error instanceof WorkerStopped)) throw error;
      return this.caller.request(name, input, options);
    }
  }

  /** A handler that passes a page's request on, with its cancellation and its progress. */
  relay<Name extends keyof WorkerRequests>(name: Name): Handlers<WorkerRequests>[Name] {
    const handler = (input: InputOf<WorkerRequests[Name]>, call: Call<unknown>): unknown =>
      this.request(name, input, { signal: call.signal, onProgress: call.progress });
    return handler as Handlers<WorkerRequests>[Name];
  }

  /** For work that must not be repeated. */
  get caller(): Running['caller'] {
    return this.start().caller;
  }

  start(): Running {
    return (this.#running ??= this.#spawn());
  }

  /** The worker tidies up and exits when its pipe closes, which also happens if this process dies. */
  stop(): void {
    this.#running?.child.stdio[3]?.destroy();
    this.#running = undefined;
  }

  #spawn(): Running {
    const { assetFolder, adapter, log } = this.options;
    const child = spawn(nodeExecutable(), [workerEntry, assetFolder], {
      stdio: ['ignore', 'ignore', 'pipe', 'overlapped'],
      env: { ...process.env, LOZENGE_ADAPTER: adapter },
      windowsHide: true,
    });
    log.write('worker', `started as process ${child.pid}`);
    const pipe = child.stdio[3] as Duplex;
    const caller = new Caller(WORKER_REQUESTS, {}, (message) => sendMessage(pipe, message));
    onMessage(pipe, (message) => caller.receive(message));
    pipe.on('error', (error) => log.write('worker', error));
    child.stderr?.on('data', (text) => log.write('worker', String(text)));

    const ended = (cause: string): void => {
      if (this.#running?.child !== child) return;
      this.#running = undefined;
      log.write('worker', cause);
      const sentence = `The process that reads and writes pictures ${cause}.`;
      caller.failAll(new WorkerStopped('crashed', `${sentence} Your documents are unchanged.`));
    };
    child.once('error', (error) => ended(`could not start (${error.message})`));
    child.once('exit', (status, signal) => ended(`stopped (${signal ?? `status ${status}`})`));
    return { child, caller };
  }
}
