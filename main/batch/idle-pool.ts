import type { CallOptions } from '@shared/protocol/caller';
import type { RenderRequests } from '@shared/protocol/render';
import type { InputOf, OutputOf, ProgressOf } from '@shared/protocol/tables';
import { ProcessPool } from './process-pool';

const IDLE_MILLISECONDS = 30_000;

/** A pool for occasional requests. It starts when it is wanted, and ends when it is left idle. */
export class IdlePool {
  #pool: ProcessPool | undefined;
  #timer: NodeJS.Timeout | undefined;
  #underway = 0;

  constructor(private readonly jobs?: number) {}

  async run<Name extends keyof RenderRequests>(
    name: Name,
    task: InputOf<RenderRequests[Name]>,
    options?: CallOptions<ProgressOf<RenderRequests[Name]>>,
  ): Promise<OutputOf<RenderRequests[Name]>> {
    clearTimeout(this.#timer);
    this.#underway++;
    try {
      return await (this.#pool ??= new ProcessPool(this.jobs)).run(name, task, options);
    } finally {
      if (--this.#underway === 0)
        this.#timer = setTimeout(() => this.close(), IDLE_MILLISECONDS).unref();
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    void this.#pool?.close();
    this.#pool = undefined;
  }
}
