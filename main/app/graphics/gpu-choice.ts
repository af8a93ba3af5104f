import { existsSync } from 'node:fs';
import { app } from 'electron';
import { isPackaged, projectRoot } from '../../system/runtime/locations';
import type { Log } from '../../storage/log';
import type { Settings } from '../../storage/settings';
import { RESUME_SWITCH, switchValue, type LaunchArguments } from '../launch-arguments';
import { MODE_SWITCHES, modesToTry, type GpuMode } from './modes';

const LINUX_GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];
const MODE_SWITCH = 'gpu-mode';
const X11_SWITCH = '--ozone-platform=x11';

/** Chromium's graphics switches are fixed at start-up, so trying others means starting again. */
export class GpuChoice {
  readonly adapter: string | undefined;
  readonly mode: GpuMode;
  readonly #fallback: GpuMode | undefined;

  constructor(
    private readonly launch: LaunchArguments,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.adapter = launch.adapter ?? (process.env.LOZENGE_ADAPTER || undefined);
    [this.mode, this.#fallback] = modesToTry({
      platform: process.platform,
      hasGpu: process.platform !== 'linux' || LINUX_GPU_DEVICES.some((path) => existsSync(path)),
      adapter: this.adapter,
      told: switchValue(launch.switches, MODE_SWITCH),
      remembered: settings.values.gpu,
      version: app.getVersion(),
      now: Date.now(),
    });
  }

  /** Call it before the app is ready. Returns false if the app is starting again instead. */
  apply(): boolean {
    if (platformSwitches(this.mode).some((needed) => !this.launch.switches.includes(needed))) {
      this.#relaunch(this.mode, this.launch.files);
      return false;
    }
    for (const [name, value] of Object.entries(MODE_SWITCHES[this.mode])) {
      app.commandLine.appendSwitch(name, value);
    }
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

  #relaunch(mode: GpuMode, extra: readonly string[]): void {
    // The mode goes in an argument too, so that settings that cannot be saved cause no loop.
    const switches = [
      ...this.launch.switches,
      ...platformSwitches(mode),
      `--${MODE_SWITCH}=${mode}`,
    ];
    app.relaunch({ args: [...switches, ...(isPackaged ? [] : [projectRoot]), ...extra] });
    app.exit();
  }
}

/** Chromium cannot use Vulkan on Wayland, and picks its platform before any of our code runs. */
function platformSwitches(mode: GpuMode): string[] {
  const { XDG_SESSION_TYPE, DISPLAY } = process.env;
  return mode !== 'default' && XDG_SESSION_TYPE === 'wayland' && DISPLAY ? [X11_SWITCH] : [];
}
