import type { Preview, PreviewTask } from '@shared/protocol/render';
import { ProcessPool } from './process-pool';

/** A thumbnail and a preview. */
const AT_ONCE = 2;
const IDLE_MILLISECONDS = 30_000;

/** Makes the Batch window's pictures in a process of their own, which ends when it is left idle. */
export class Previews {
  #pool: ProcessPool | undefined;
  #timer: NodeJS.Timeout | undefined;
  #underway = 0;

  async make(task: PreviewTask, signal: AbortSignal): Promise<Preview> {
    clearTimeout(this.#timer);
    this.#underway++;
    try {
      return await (this.#pool ??= new ProcessPool(AT_ONCE)).run('file.preview', task, { signal });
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
