import { join } from 'node:path';
import { app } from 'electron';
import { AssetStore } from '../storage/asset-store';
import { RecoveryStore } from '../storage/recovery/recovery-store';
import { BatchWindow } from './batch/batch-window';
import { appHandlers } from './handlers';
import { KernelLibrary } from './kernel-library';
import { AppMenu } from './menu/app-menu';
import { RecentFiles } from './recent-files';
import { Grants } from './security/grants';
import type { Services } from './services';
import { EditorWindow } from './windows/editor-window';
import { Pages } from './windows/pages';
import { PreferencesWindow } from './windows/preferences-window';
import { WorkerHost } from './worker-host';

export function createServices(
  early: Pick<Services, 'log' | 'settings' | 'processing' | 'gpuChoice'>,
): Services {
  const { log, settings, processing } = early;
  const assets = new AssetStore(join(app.getPath('userData'), 'assets'));
  const recovery = new RecoveryStore(join(app.getPath('userData'), 'recovery'), assets);
  const grants = new Grants();
  const recentFiles = new RecentFiles(settings);
  const workerOptions = { assetFolder: assets.folder, env: processing.env, log };
  const worker = new WorkerHost(workerOptions);
  const pages = new Pages({ log, grants, handlersFor: (window) => appHandlers(services, window) });
  const editor = new EditorWindow({
    pages,
    grants,
    settings,
    recovery,
    log,
    onGone: () => menu.showStates({}),
  });
  const menu: AppMenu = new AppMenu(editor, log);
  const kernels = new KernelLibrary(join(app.getPath('userData'), 'kernels'), () => menu.refresh());
  const services: Services = {
    ...early,
    assets,
    recovery,
    grants,
    recentFiles,
    kernels,
    worker,
    folderWorker: new WorkerHost({ ...workerOptions, inBackground: true }),
    pages,
    editor,
    batch: new BatchWindow(() => services, log),
    preferences: new PreferencesWindow(pages, editor, settings),
    menu,
  };
  return services;
}
