import { Engine } from '@shared/engine/engine';
import { SMALL_BUDGET } from '@shared/engine/settings';
import { messageOf, UserError } from '@shared/base/errors';
import { openGpu } from './open-gpu';
import { unlessHung, watchForHang } from './gpu-watchdog';

/** After each failure of one piece of work: the same again, then with less memory, then software. */
const ATTEMPTS: readonly { readonly adapter?: string; readonly budget?: number }[] = [
  {},
  {},
  { budget: SMALL_BUDGET },
  { adapter: 'software' },
];

export async function openEngine({
  adapter,
  budget,
}: (typeof ATTEMPTS)[number] = {}): Promise<Engine> {
  const { device, description } = await openGpu(adapter).catch((error: unknown) => {
    throw new UserError('no-gpu', messageOf(error), { cause: error });
  });
  const engine = new Engine(device, { software: description.software, ...(budget && { budget }) });
  watchForHang(engine);
  return engine;
}

/** An engine that starts when it is first needed, unless it is given one, and is rebuilt when the GPU fails. */
export class GpuEngine {
  #engine: Promise<Engine> | undefined;

  constructor(
    first?: Engine,
    private readonly onFailure: (error: unknown) => void = console.error,
  ) {
    this.#engine = first && Promise.resolve(first);
    if (first) watchForHang(first);
  }

  /** `work` may run more than once. If the GPU hangs under it, it is left unfinished. */
  async run<Result>(work: (engine: Engine) => Promise<Result>): Promise<Result> {
    let failure: unknown;
    for (const attempt of ATTEMPTS) {
      const opening = (this.#engine ??= openEngine(attempt));
      let engine: Engine | undefined;
      try {
        engine = await opening;
        return await unlessHung(work(engine));
      } catch (error) {
        if (engine && !engine.failure) throw error;
        this.onFailure(error);
        failure = engine?.failure ?? error;
        if (this.#engine === opening) this.#engine = undefined;
        engine?.destroy();
        engine?.device.destroy();
      }
    }
    throw failure;
  }
}
