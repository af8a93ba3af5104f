import { host } from '../../../platform/bridge';
import type { FileChoice } from './file-choice';

const names = new Map<string, string>();

/** In the editor, a file that an option names is copied among the assets, as a LUT is. */
export const assetChoice: FileChoice = {
  async choose(label, extensions) {
    const request = { title: `Choose the ${label}`, extensions: [...extensions] };
    const asset = await host.request('files.chooseAsset', request);
    if (asset) names.set(asset.reference, asset.name);
    return asset?.reference;
  },
  nameOf: (reference) => names.get(reference) ?? 'A file',
};
