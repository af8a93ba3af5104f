import type { AssetStore } from '../../storage/asset-store';
import type { Log } from '../../storage/log';
import type { Settings } from '../../storage/settings';
import type { AppMenu } from '../menu/app-menu';
import type { Processing } from '../processing';
import type { Grants } from '../security/grants';
import type { Pages } from '../windows/pages';
import type { WorkerHost } from '../worker-host';

/** The parts of the main process that the Batch window uses. */
export interface BatchServices {
  readonly log: Log;
  readonly settings: Settings;
  readonly processing: Processing;
  readonly assets: AssetStore;
  readonly grants: Grants;
  readonly worker: WorkerHost;
  readonly pages: Pages;
  readonly menu: AppMenu;
}
