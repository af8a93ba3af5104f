import { initializeCanvas, readPsd, type PixelData, type Psd } from 'ag-psd';
import { messageOf } from '@shared/base/errors';
import type { Pixels } from '@shared/pixels/pixels';
import type { ByteSource } from '../common/bytes/byte-source';
import {
  checkClaimedSize,
  damaged,
  DecodeError,
  truncated,
  unsupported,
} from '../common/bytes/decode-error';

const HEADER_BYTES = 26;
const MAX_FILE_BYTES = 2 ** 31 - 1;
const REFUSED_MODES: Readonly<Record<number, string>> = {
  7: 'multichannel',
  8: 'duotone',
  9: 'Lab',
};

// The library asks for its arrays through these. A canvas would ruin colour at low alpha.
initializeCanvas(
  () => {
    throw new Error('No canvas is used.');
  },
  (width, height) => ({ width, height, data: new Uint8ClampedArray(width * height * 4) }) as never,
);

/** The library reports damage as plain errors. */
export function parsing<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof DecodeError ? error : damaged(messageOf(error));
  }
}

/** The library would fill in what is missing with zeros. */
function checkComplete(source: ByteSource, large: boolean): void {
  let at = HEADER_BYTES;
  for (const lengthBytes of [4, 4, large ? 8 : 4]) {
    at += lengthBytes + source.read(at + lengthBytes - 4, 4).readUInt32BE();
  }
  if (at > source.size) throw truncated();
}

/** The structure, with the pixels still packed. */
export function parsePsd(source: ByteSource): Psd {
  if (source.size > MAX_FILE_BYTES) throw new DecodeError('it is larger than 2 GB', 'too-large');
  const header = source.read(0, HEADER_BYTES);
  checkClaimedSize({ width: header.readUInt32BE(18), height: header.readUInt32BE(14) });
  const mode = REFUSED_MODES[header.readUInt16BE(24)];
  if (mode) throw unsupported(`a Photoshop document in ${mode} colour`);
  checkComplete(source, header.readUInt16BE(4) === 2);
  const options = {
    useRawData: true,
    useImageData: true,
    skipThumbnail: true,
    skipLinkedFilesData: true,
  };
  return parsing(() => readPsd(source.read(0, source.size), { ...options, log: () => undefined }));
}

export function pixelsOf(given: PixelData | undefined): Pixels {
  if (!given) throw damaged('a layer has no pixels');
  const { width, height, data } = given;
  if (data instanceof Float32Array) return { width, height, format: 'f32', data };
  if (data instanceof Uint16Array) return { width, height, format: 'u16', data };
  return {
    width,
    height,
    format: 'u8',
    data: new Uint8Array(data.buffer, data.byteOffset, data.length),
  };
}
