import { totalmem } from 'node:os';
import { Engine } from '@shared/engine/engine';
import type { EngineOptions } from '@shared/engine/settings';
import { messageOf, UserError } from '@shared/base/errors';
import { chosenBudget } from '../runtime/gpu-memory';
import { openGpu, type Gpu } from './open-gpu';
import { unlessHung, watchForHang } from './gpu-watchdog';

type Attempt = EngineOptions & { readonly adapter?: string };

/** After each failure of one piece of work: shorter dispatches, then less memory too, then software. */
const ATTEMPTS: readonly Attempt[] = [
  {},
  { failures: 1 },
  { failures: 2 },
  { adapter: 'software' },
];

export function engineOn({ device, description }: Gpu, options: EngineOptions = {}): Engine {
  const chosen = chosenBudget();
  return new Engine(device, {
    systemMemory: totalmem(),
    ...options,
    ...(chosen && { budget: Math.min(chosen, options.budget ?? chosen) }),
    software: description.software,
  });
}

export async function openEngine({ adapter, ...options }: Attempt = {}): Promise<Engine> {
  const gpu = await openGpu(adapter).catch((error: unknown) => {
    throw new UserError('no-gpu', messageOf(error), { cause: error });
  });
  const engine = engineOn(gpu, options);
  watchForHang(engine);
  return engine;
}

/** An engine that starts when it is first needed, unless it is given one, and is rebuilt when the GPU fails. */
export class GpuEngine {
  #engine: Promise<Engine> | undefined;
  /** A batch's processes share the GPU, so a new engine must take no more than the first did. */
  readonly #budget: EngineOptions;

  constructor(
    first?: Engine,
    private readonly onFailure: (error: unknown) => void = console.error,
  ) {
    this.#engine = first && Promise.resolve(first);
    this.#budget = first ? { budget: first.settings.budget } : {};
    if (first) watchForHang(first);
  }

  /** `work` may run more than once. If the GPU hangs under it, it is left unfinished. */
  async run<Result>(work: (engine: Engine) => Promise<Result>): Promise<Result> {
    let failure: unknown;
    for (const attempt of ATTEMPTS) {
      const opening = (this.#engine ??= openEngine(
        attempt.adapter ? attempt : { ...attempt, ...this.#budget },
      ));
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
