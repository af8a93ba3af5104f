import { GpuError, isAbort, messageOf } from '../base/errors';

interface Watched<Result> {
  readonly result: Result;
  /** Rejects if the device found fault with the work. The answer takes a trip to the GPU's process. */
  readonly verdict: Promise<void>;
}

/** Turns every way in which a device can fail into one error, which then stays. */
export class DeviceHealth {
  readonly #device: GPUDevice;
  #failure: GpuError | undefined;
  #lastVerdict = Promise.resolve();

  constructor(device: GPUDevice) {
    this.#device = device;
    void device.lost.then(({ message }) =>
      this.fail(`The GPU device was lost (${message.trim()}).`),
    );
  }

  get failure(): GpuError | undefined {
    return this.#failure;
  }

  /** WebGPU reports errors on the side and goes on, which would yield blank pixels. */
  async watch<Result>(work: () => Promise<Result>): Promise<Watched<Result>> {
    if (this.#failure) throw this.#failure;
    this.#device.pushErrorScope('out-of-memory');
    this.#device.pushErrorScope('validation');
    const [outcome] = await Promise.allSettled([work()]);
    // Work may build on earlier work whose verdict is still to come.
    const verdict = Promise.all([this.#lastVerdict, this.#collectErrors()]).then(() => undefined);
    this.#lastVerdict = verdict;
    verdict.catch(() => undefined);
    if (outcome.status === 'fulfilled') return { result: outcome.value, verdict };
    await verdict;
    throw outcome.reason;
  }

  /** A wait on the device fails only when the device has gone. */
  guard<Result>(waiting: Promise<Result>): Promise<Result> {
    return waiting.catch((error: unknown) => {
      throw this.fail(`The GPU device was lost${isAbort(error) ? '' : ` (${messageOf(error)})`}.`);
    });
  }

  fail(message: string): GpuError {
    return (this.#failure ??= new GpuError(message));
  }

  async #collectErrors(): Promise<void> {
    const [invalid, outOfMemory] = await this.guard(
      Promise.all([this.#device.popErrorScope(), this.#device.popErrorScope()]),
    );
    if (outOfMemory) this.fail('The GPU ran out of memory.');
    if (invalid) this.fail(`The GPU refused a command (${invalid.message.trim()}).`);
    if (this.#failure) throw this.#failure;
  }
}
