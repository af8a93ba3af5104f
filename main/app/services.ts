import type { RecoveryStore } from '../storage/recovery/recovery-store';
import type { BatchWindow } from './batch/batch-window';
import type { BatchServices } from './batch/services';
import type { KernelLibrary } from './kernel-library';
import type { RecentFiles } from './recent-files';
import type { EditorWindow } from './windows/editor-window';
import type { WorkerHost } from './worker-host';

/** The long-lived parts of the main process. */
export interface Services extends BatchServices {
  readonly recovery: RecoveryStore;
  readonly recentFiles: RecentFiles;
  readonly kernels: KernelLibrary;
  readonly editor: EditorWindow;
  readonly batch: BatchWindow;
  /** Reads a folder's headers and draws its thumbnails, so that editing never waits for those. */
  readonly folderWorker: WorkerHost;
}
