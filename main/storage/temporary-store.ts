import { AssetStore } from './asset-store';
import { scratchFolder } from '../system/disk/scratch-folder';
import { clearLeftoversOnce, removeTemporary, temporaryPath } from '../system/disk/temporary-files';

/** For a command that needs assets only while it runs. The next run clears what a kill leaves. */
export class TemporaryStore extends AssetStore {
  static async create(): Promise<TemporaryStore> {
    const folder = await scratchFolder();
    await clearLeftoversOnce(folder);
    return new TemporaryStore(temporaryPath(folder));
  }

  remove(): Promise<void> {
    return removeTemporary(this.folder);
  }
}
