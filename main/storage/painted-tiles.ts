import { promisify } from 'node:util';
import { constants, deflate } from 'node:zlib';
import type { TileStore } from '@shared/editing/paint/store-tiles';
import type { AssetStore } from './asset-store';

const compress = promisify(deflate);

/** Writes the files that `shared/planning/marks/tile-files.ts` reads. */
export function tileStore(assets: AssetStore): TileStore {
  const storeTile = async (samples: Uint8Array): Promise<string> => {
    const file = await compress(samples, { level: constants.Z_BEST_SPEED });
    return assets.addBytes('a painted tile', file);
  };
  return (tiles) => Promise.all(tiles.map(storeTile));
}
