import type { Fonts } from '../imaging/lettering/lettering';
import type { LoadedFile } from '../operations/declaring/parameters';
import type { PixelSource } from '../pixels/pixel-source';

/** Loads what references name: paths on the command line, assets in the editor. */
export interface Resources {
  image(reference: string): Promise<PixelSource>;
  /** Asked for every plan that uses the file, so it should keep what it has read. */
  file(reference: string): Promise<LoadedFile>;
  readonly fonts: Fonts;
}
