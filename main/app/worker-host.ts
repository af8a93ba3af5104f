import { constants, setPriority } from 'node:os';
import { UserError } from '@shared/base/errors';
import type { CallOptions } from '@shared/protocol/caller';
import type { Call, Handlers } from '@shared/protocol/responder';
import type { InputOf, OutputOf, ProgressOf } from '@shared/protocol/tables';
import { WORKER_REQUESTS, type WorkerRequests } from '@shared/protocol/worker';
import { workerEntry } from '../system/runtime/locations';
import type { Log } from '../storage/log';
import { Child, describeEnding } from '../system/processes/child';

export class WorkerStopped extends UserError {}

interface WorkerOptions {
  readonly assetFolder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly log: Log;
  /** Its work gives way to the window's. */
  readonly inBackground?: boolean;
}

type Running = Child<WorkerRequests>;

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

  stop(): void {
    this.#running?.disconnect();
    this.#running = undefined;
  }

  #spawn(): Running {
    const { assetFolder, env, log, inBackground } = this.options;
    const note = (detail: unknown): void => log.write('worker', detail);
    const child: Running = new Child(
      { args: [workerEntry, assetFolder], env, stderr: note },
      { asks: WORKER_REQUESTS, answers: {}, handlers: {}, events: {}, onError: note },
    );
    if (inBackground && child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    note(`started as process ${child.pid}`);
    void child.ended.then((ending) => {
      if (this.#running !== child) return;
      this.#running = undefined;
      const cause = describeEnding(ending);
      note(cause);
      const sentence = `The process that reads and writes pictures ${cause}.`;
      child.caller.failAll(
        new WorkerStopped('crashed', `${sentence} Your documents are unchanged.`),
      );
    });
    return child;
  }
}
