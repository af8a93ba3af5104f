import { messageOf } from '@shared/base/errors';
import type { EngineOptions } from '@shared/engine/settings';
import { host } from './bridge';
import { canPresent } from './gpu-probe';
import { openDevice, type OpenedDevice } from './open-device';

type GpuState =
  | { readonly status: 'starting' }
  | ({ readonly status: 'ready'; readonly memory: EngineOptions } & OpenedDevice)
  | { readonly status: 'failed'; readonly reason: string };

/** More losses than this in a minute mean that another device would not help. */
const MAX_RECENT_LOSSES = 5;
const MINUTE = 60_000;
const NEXT_STEP =
  'You can still save your work. Update your graphics driver, then start Lozenge again.';

/** The window's WebGPU device. When it is lost, `state` goes back to starting and gets another. */
class GpuConnection {
  state: GpuState = $state.raw({ status: 'starting' });
  /** Whether a WebGPU canvas would stay blank. It is known once a device is ready. */
  copiesFrames = false;
  /** Resolves with whether the documents would outlive a restart of the app. */
  keepWork = (): Promise<boolean> => Promise.resolve(false);
  #losses: number[] = [];
  #hasPresented = false;

  /** How many devices were lost in the minute before this one. */
  get recentLosses(): number {
    return this.#losses.length;
  }

  async start(): Promise<void> {
    this.state = { status: 'starting' };
    const { systemMemory, budget } = await host.request('graphics.memory', undefined);
    const memory = { systemMemory, ...(budget && { budget }) };
    let opened: OpenedDevice;
    try {
      this.copiesFrames = await host.request('graphics.copiesFrames', undefined);
      opened = await openDevice(await host.request('graphics.wantedAdapter', undefined));
    } catch (error) {
      return this.#giveUp(messageOf(error));
    }
    const ready = (this.state = { status: 'ready', memory, ...opened });
    void opened.device.lost.then(() => (this.state === ready ? this.#recover() : undefined));
    // Work begins meanwhile, since the check nearly always passes.
    this.#hasPresented ||= await canPresent(opened.device, this.copiesFrames).catch(() => false);
    if (!this.#hasPresented && this.state === ready) {
      await this.#giveUp('The GPU runs, but what it draws does not reach the screen.');
    }
  }

  /** Gives up a device whose engine has failed. Another follows. */
  replace(device: GPUDevice): void {
    device.destroy();
  }

  #recover(): Promise<void> {
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => now - time < MINUTE), now];
    return this.#losses.length > MAX_RECENT_LOSSES
      ? this.#giveUp('The GPU keeps failing.')
      : this.start();
  }

  async #giveUp(reason: string): Promise<void> {
    this.state = { status: 'starting' };
    await host.request('graphics.fallBack', { reason, workIsKept: await this.keepWork() });
    this.state = { status: 'failed', reason: `${reason} ${NEXT_STEP}` };
  }
}

export const gpu = new GpuConnection();
