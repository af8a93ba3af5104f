import { clipboard, nativeImage } from 'electron';
import type { CLIPBOARD_REQUESTS } from '@shared/protocol/clipboard';
import type { Handlers } from '@shared/protocol/responder';
import type { Services } from '../services';

const PASTED_NAME = 'Pasted.png';
const PNG_FORMATS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'public.png',
  win32: 'PNG',
};
const PNG_FORMAT = PNG_FORMATS[process.platform] ?? 'image/png';
/** Many Windows programs take only a bitmap, which Electron will not write beside a file. */
const TAKES_BITMAPS = process.platform === 'win32';

/** The file goes as it is: Electron's own images have 8 bits, no profile and premultiplied alpha. */
function writePng(bytes: Uint8Array): void {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (TAKES_BITMAPS) clipboard.writeImage(nativeImage.createFromBuffer(file));
  else clipboard.writeBuffer(PNG_FORMAT, file);
}

function readPng(): Buffer {
  const file = clipboard.readBuffer(PNG_FORMAT);
  return file.length > 0 ? file : clipboard.readImage().toPNG();
}

export function clipboardHandlers({
  assets,
  worker,
}: Services): Handlers<typeof CLIPBOARD_REQUESTS> {
  return {
    async 'clipboard.copy'(copy, { signal, progress: onProgress }) {
      // A bitmap has no profile, so its values must mean what every program assumes.
      const rendering = { ...copy, toSrgb: TAKES_BITMAPS };
      const reference = await worker.request('clipboard.render', rendering, { signal, onProgress });
      writePng((await assets.read(reference)).bytes);
      return reference;
    },

    async 'clipboard.paste'(_input, { signal }) {
      const [name, bytes] = [PASTED_NAME, readPng()];
      if (bytes.length === 0) return undefined;
      const reference = await assets.addBytes(name, bytes);
      const picture = { reference, name: 'the picture on the clipboard' };
      return { ...(await worker.request('images.decode', picture, { signal })), reference, name };
    },
  };
}
