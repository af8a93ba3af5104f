import { tmpdir } from 'node:os';
import { AssetStore } from './asset-store';
import { clearLeftoversOnce, removeTemporary, temporaryPath } from '../system/disk/temporary-files';

/** For a command that needs assets only while it runs. The next run clears what a kill leaves. */
export class TemporaryStore extends AssetStore {
  static async create(): Promise<TemporaryStore> {
    await clearLeftoversOnce(tmpdir());
    return new TemporaryStore(temporaryPath(tmpdir()));
  }

  remove(): Promise<void> {
    return removeTemporary(this.folder);
  }
}
