import { area, type Rect, type Size } from '../base/geometry/rect';
import type { PixelSource } from '../pixels/pixel-source';
import type { Engine } from './engine';
import type { TileSet } from './tile-set';

/** Makes a source's pixels on the GPU, from compressed data that is far quicker to send. */
export interface TileDecoder {
  /** Whether all of it decodes on this engine, and shows no sign of damage. */
  check(engine: Engine, signal?: AbortSignal): Promise<boolean>;
  /** Called within the engine's turn. If it answers false, the source is read as any other. */
  fill(
    engine: Engine,
    tiles: TileSet,
    rects: readonly Rect[],
    step: number,
    signal?: AbortSignal,
  ): Promise<boolean>;
}

export interface DecodableSource extends PixelSource {
  /** It gives the same pixels as `read`. */
  readonly decoder?: TileDecoder | undefined;
}

/** The source's decoder, if this engine is quicker with it than without. */
export function decoderFor(
  { settings }: Engine,
  source: Size & Pick<DecodableSource, 'decoder'>,
): TileDecoder | undefined {
  return area(source) >= settings.codecPixels ? source.decoder : undefined;
}
