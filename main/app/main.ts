import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import { z } from 'zod';
import { isPackaged } from '../system/runtime/locations';
import { Log } from '../storage/log';
import { Settings } from '../storage/settings';
import { GpuChoice } from './graphics/gpu-choice';
import { readLaunchArguments } from './launch-arguments';
import { Processing } from './processing';
import { kernelCommands } from './commands/kernel-commands';
import { mainCommands } from './commands/main-commands';
import { forbidNetwork, lockDownPages } from './security/lockdown';
import { declarePageProtocol, servePages } from './security/page-protocol';
import { createServices } from './create-services';
import type { Services } from './services';

/** Deletes the assets that no recovery file needs. Call it only while no document is open. */
async function collectAssets({ assets, recovery, log }: Services): Promise<void> {
  try {
    await assets.keepOnly(await recovery.assetsInUse());
  } catch (error) {
    log.write('assets', error);
  }
}

async function prepare(services: Services): Promise<void> {
  const { log, settings, worker, menu } = services;
  worker.start();
  await collectAssets(services);
  await app.whenReady();
  servePages();
  lockDownPages(log);
  const showTheme = (): unknown => (nativeTheme.themeSource = settings.values.theme);
  showTheme();
  settings.onChange(showTheme);
  app.setAboutPanelOptions({
    applicationName: 'Lozenge',
    applicationVersion: app.getVersion(),
    copyright: 'An image editor in which every edit is a GPU kernel. MIT licence.',
  });
  menu.register({ ...mainCommands(services), ...kernelCommands(services) });
  // The user may have been away adding to the kernel folder.
  app.on('browser-window-focus', () => void services.kernels.rescan());
  void services.kernels.rescan();
  settings.onChange(() => menu.refresh());
  app.on('browser-window-focus', () => menu.refresh());
}

function tidyUpOnQuit(services: Services): void {
  const { worker, settings, batch } = services;
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    worker.stop();
    services.folderWorker.stop();
    const tidying = [settings.flushed(), batch.memory.flushed(), collectAssets(services)];
    void Promise.allSettled(tidying).then(() => app.exit());
  });
}

function start(): void {
  const launch = readLaunchArguments(process.argv, { folder: process.cwd(), packaged: isPackaged });
  if (!app.requestSingleInstanceLock({ files: launch.files })) return app.quit();

  // The processes that it starts look for edits and trusted kernels where the editor put them.
  process.env.LOZENGE_USER_DATA = app.getPath('userData');
  const log = new Log(join(app.getPath('userData'), 'logs', 'lozenge.log'));
  log.write('start', `Lozenge ${app.getVersion()} on ${process.platform}, process ${process.pid}`);
  process.on('uncaughtException', (error) => log.write('main', error));
  process.on('unhandledRejection', (error) => log.write('main', error));
  app.on('child-process-gone', (_event, details) => log.write('chromium', details));
  const settingsPath = join(app.getPath('userData'), 'settings.json');
  const settings = new Settings(settingsPath, (error) => log.write('settings', error));
  const processing = new Processing(settings.values, launch.adapter);
  const gpuChoice = new GpuChoice(launch, settings, log, processing.adapter);
  if (!gpuChoice.apply()) return;
  forbidNetwork();
  declarePageProtocol();

  const services = createServices({ log, settings, processing, gpuChoice });
  tidyUpOnQuit(services);
  const prepared = prepare(services);
  const open = (paths: string[]): void =>
    void prepared.then(() => services.editor.openPaths(paths));
  open(launch.files);
  app.on('activate', () => open([]));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('second-instance', (_event, _argv, _folder, sent) => {
    open(z.object({ files: z.array(z.string()) }).parse(sent).files);
  });
}

start();
