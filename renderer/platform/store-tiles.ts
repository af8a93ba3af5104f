import type { TileStore } from '@shared/editing/paint/store-tiles';
import { host } from './bridge';

export const storeTiles: TileStore = (tiles) => host.request('paint.storeTiles', { tiles });
