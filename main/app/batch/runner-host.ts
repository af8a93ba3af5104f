import { UserError } from '@shared/base/errors';
import type { Caller } from '@shared/protocol/caller';
import type { Handlers } from '@shared/protocol/responder';
import { DESKTOP_REQUESTS, RUNNER_REQUESTS, type RunnerRequests } from '@shared/protocol/runner';
import type { Log } from '../../storage/log';
import { Child, describeEnding } from '../../system/processes/child';
import { runnerEntry } from '../../system/runtime/locations';

type Runner = Child<RunnerRequests, typeof DESKTOP_REQUESTS>;

export interface RunnerOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly log: Pick<Log, 'write'>;
}

/** The process that holds a window's runs. It starts when it is wanted, and again after a crash. */
export class RunnerHost {
  #running: Runner | undefined;

  constructor(
    private readonly options: RunnerOptions,
    private readonly handlers: Handlers<typeof DESKTOP_REQUESTS>,
  ) {}

  get caller(): Caller<RunnerRequests, Record<never, never>> {
    return (this.#running ??= this.#start()).caller;
  }

  stop(): void {
    this.#running?.disconnect();
    this.#running = undefined;
  }

  #start(): Runner {
    const { env, log } = this.options;
    const note = (detail: unknown): void => log.write('runner', detail);
    const child: Runner = new Child(
      { args: [runnerEntry], env, stderr: note },
      {
        asks: RUNNER_REQUESTS,
        answers: DESKTOP_REQUESTS,
        handlers: this.handlers,
        events: {},
        onError: note,
      },
    );
    note(`is process ${child.pid}`);
    void child.ended.then((ending) => {
      if (this.#running === child) this.#running = undefined;
      const cause = describeEnding(ending);
      note(cause);
      child.caller.failAll(
        new UserError('crashed', `The process that runs batches ${cause}.`, {
          nextStep: 'The files that were done are kept. Run the batch again to go on.',
        }),
      );
    });
    return child;
  }
}
