import type { LoadedFile } from '@shared/operations/declaring/parameters';
import type { Resources } from '@shared/planning/resources';
import { openImage } from '../../formats';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import { sha256, withInputFile } from '../../formats/common/bytes/input-file';
import { installedFonts } from '../../system/fonts/installed-fonts';

/** The largest colour tables are about a quarter of this. */
const MAX_FILE_BYTES = 2 ** 28;

function loadFile(path: string): Promise<LoadedFile> {
  return withInputFile(path, MAX_FILE_BYTES, async (source) => {
    if (source.size > MAX_FILE_BYTES)
      throw new DecodeError('it is larger than 256 MiB', 'too-large');
    return { id: await sha256(source, undefined), name: path, bytes: source.read(0, source.size) };
  });
}

function once<Loaded>(
  loaded: Map<string, Promise<Loaded>>,
  load: (path: string) => Promise<Loaded>,
): (path: string) => Promise<Loaded> {
  return (path) => {
    const loading = loaded.get(path) ?? load(path);
    loaded.set(path, loading);
    return loading;
  };
}

/** Loads the files that edits name. A logo is decoded once, however many pictures it goes into. */
export class FileResources implements Resources {
  readonly #images = new Map<string, Promise<OpenedImage>>();
  readonly image = once(this.#images, openImage);
  readonly file = once(new Map(), loadFile);
  readonly fonts = installedFonts;

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.#images.values()].map(async (image) => (await image).close()),
    );
  }
}
