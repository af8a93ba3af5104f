import type { RecoveryStore } from '../storage/recovery/recovery-store';
import type { BatchWindow } from './batch/batch-window';
import type { BatchServices } from './batch/services';
import type { GpuChoice } from './graphics/gpu-choice';
import type { KernelLibrary } from './kernel-library';
import type { RecentFiles } from './recent-files';
import type { EditorWindow } from './windows/editor-window';
import type { PreferencesWindow } from './windows/preferences-window';
import type { WorkerHost } from './worker-host';

/** The long-lived parts of the main process. */
export interface Services extends BatchServices {
  readonly gpuChoice: GpuChoice;
  readonly recovery: RecoveryStore;
  readonly recentFiles: RecentFiles;
  readonly kernels: KernelLibrary;
  readonly editor: EditorWindow;
  readonly batch: BatchWindow;
  readonly preferences: PreferencesWindow;
  /** Reads a folder's headers and draws its thumbnails, so that editing never waits for those. */
  readonly folderWorker: WorkerHost;
}
