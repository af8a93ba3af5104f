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
import { MODE } from './color-modes';

const HEADER_BYTES = 26;
const MAX_FILE_BYTES = 2 ** 31 - 1;
const MODE_AT = 24;
/** The library refuses these modes, so each is passed off as one with as many channels. */
const READ_AS: Readonly<Record<number, number>> = {
  [MODE.duotone]: MODE.grey,
  [MODE.lab]: MODE.rgb,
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

/** The parts of a file, each without its length. */
export interface Sections {
  readonly header: Buffer;
  readonly modeData: Buffer;
  readonly resources: Buffer;
  readonly layers: Buffer;
  readonly merged: Buffer;
}

/** A PSB file has longer lengths. */
export function isLarge(header: Buffer): boolean {
  return header.readUInt16BE(4) === 2;
}

export function modeOf(header: Buffer): number {
  return header.readUInt16BE(MODE_AT);
}

export function sectionsOf(bytes: Buffer): Sections {
  let at = 0;
  const take = (length: number): Buffer => {
    // The library would fill in what is missing with zeros.
    if (at + length > bytes.length) throw truncated();
    return bytes.subarray(at, (at += length));
  };
  const section = (lengthBytes: number): Buffer =>
    take(take(lengthBytes).readUInt32BE(lengthBytes - 4));
  const header = take(HEADER_BYTES);
  const [modeData, resources, layers] = [section(4), section(4), section(isLarge(header) ? 8 : 4)];
  return { header, modeData, resources, layers, merged: bytes.subarray(at) };
}

/** The structure, with the pixels still packed. */
export function parsePsd(source: ByteSource): { psd: Psd; sections: Sections } {
  if (source.size > MAX_FILE_BYTES) throw new DecodeError('it is larger than 2 GB', 'too-large');
  const header = Buffer.from(source.read(0, HEADER_BYTES));
  checkClaimedSize({ width: header.readUInt32BE(18), height: header.readUInt32BE(14) });
  const mode = modeOf(header);
  if (mode === MODE.multichannel) throw unsupported('a Photoshop document in multichannel colour');
  const bytes = source.read(0, source.size);
  const sections = { ...sectionsOf(bytes), header };
  bytes.writeUInt16BE(READ_AS[mode] ?? mode, MODE_AT);
  const options = {
    useRawData: true,
    useImageData: true,
    skipThumbnail: true,
    skipLinkedFilesData: true,
  };
  return { psd: parsing(() => readPsd(bytes, { ...options, log: () => undefined })), sections };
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
