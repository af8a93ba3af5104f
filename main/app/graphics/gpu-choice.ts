import { existsSync } from 'node:fs';
import { app } from 'electron';
import { isPackaged, projectRoot } from '../../system/runtime/locations';
import type { Log } from '../../storage/log';
import type { Settings } from '../../storage/settings';
import { RESUME_SWITCH, switchValue, type LaunchArguments } from '../launch-arguments';
import { modesToTry, modeSwitches, type GpuMode } from './modes';
import { restart } from './restart';

const LINUX_GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];
const MODE_SWITCH = 'gpu-mode';
const DISPLAY_SWITCH = 'ozone-platform';
const APP_FOLDER = isPackaged ? [] : [projectRoot];

/** Chromium's graphics switches are fixed at start-up, so trying others means starting again. */
export class GpuChoice {
  readonly mode: GpuMode;
  readonly #fallback: GpuMode | undefined;
  readonly #savesEnergy: boolean;

  constructor(
    private readonly launch: LaunchArguments,
    private readonly settings: Settings,
    private readonly log: Log,
    adapter: string | undefined,
  ) {
    this.#savesEnergy = adapter?.toLowerCase() === 'low-power';
    [this.mode, this.#fallback] = modesToTry({
      platform: process.platform,
      hasGpu: process.platform !== 'linux' || LINUX_GPU_DEVICES.some((path) => existsSync(path)),
      hasX11: this.#displayFor('vulkan') === 'x11',
      // As a preference it is there at every launch, and is no reason to try a failed mode again.
      adapter: this.#savesEnergy ? undefined : adapter,
      told: switchValue(launch.switches, MODE_SWITCH),
      remembered: settings.values.gpu,
      version: app.getVersion(),
      now: Date.now(),
    });
  }

  /** Whether the page must read its frames back, because a WebGPU canvas would stay blank. */
  get copiesFrames(): boolean {
    return this.mode === 'software' || (this.mode !== 'default' && currentDisplay() !== 'x11');
  }

  /** Call it before the app is ready. Returns false if the app is starting again instead. */
  apply(): boolean {
    if (this.#displayFor(this.mode) !== currentDisplay()) {
      this.#relaunch(this.mode, this.launch.files);
      return false;
    }
    const switches = modeSwitches(this.mode, { onX11: currentDisplay() === 'x11' });
    for (const [name, value] of Object.entries(switches)) {
      app.commandLine.appendSwitch(name, value);
    }
    // On Windows, Chromium has one GPU for all its work, whichever a page asks for.
    if (this.#savesEnergy) app.commandLine.appendSwitch('force_low_power_gpu');
    else if (process.platform === 'win32')
      app.commandLine.appendSwitch('force_high_performance_gpu');
    // Otherwise Chromium gives no more adapters after two crashes of its GPU process.
    app.disableDomainBlockingFor3DAPIs();
    return true;
  }

  /** Starts again in the next mode with these files open. Returns if there is no other mode. */
  async fallBack(reason: string, files: readonly string[]): Promise<void> {
    this.log.write('gpu', `The ${this.mode} mode failed. ${reason}`);
    const mode = this.#fallback;
    if (!mode) return;
    this.settings.change({ gpu: { mode, version: app.getVersion(), since: Date.now() } });
    await this.settings.flushed();
    this.#relaunch(mode, [RESUME_SWITCH, ...files]);
  }

  /** Starts again with the same documents, and chooses the mode afresh. */
  restart(): void {
    const switches = this.launch.switches.filter((given) => !given.startsWith(`--${MODE_SWITCH}=`));
    restart([...switches, ...APP_FOLDER, RESUME_SWITCH]);
  }

  /** The kind of display for a mode. One that the command line names is never overruled. */
  #displayFor(mode: GpuMode): string | undefined {
    const current = currentDisplay();
    const named = this.launch.switches.some((given) => given.startsWith(`--${DISPLAY_SWITCH}=`));
    if (!current || named) return current;
    // Chromium goes by XDG_SESSION_TYPE, which a compositor that is started by hand may not set.
    if (!process.env.DISPLAY) return process.env.WAYLAND_DISPLAY ? 'wayland' : current;
    return mode === 'vulkan' || mode === 'offscreen' ? 'x11' : current;
  }

  #relaunch(mode: GpuMode, extra: readonly string[]): void {
    const display = this.#displayFor(mode);
    restart([
      ...this.launch.switches,
      ...(display === currentDisplay() ? [] : [`--${DISPLAY_SWITCH}=${display}`]),
      // The mode goes in an argument too, so that settings that cannot be saved cause no loop.
      `--${MODE_SWITCH}=${mode}`,
      ...APP_FOLDER,
      ...extra,
    ]);
  }
}

/** On Linux, "x11" or "wayland". Chromium picks it before any of our code runs. */
function currentDisplay(): string | undefined {
  if (process.platform !== 'linux') return undefined;
  return app.commandLine.getSwitchValue(DISPLAY_SWITCH) || 'x11';
}
