import { createRequire } from 'node:module';
import { allocatePixels, BYTES_PER_PIXEL, bytesOf } from '@shared/pixels/pixels';
import { damaged, DecodeError, unsupported } from '../common/bytes/decode-error';
import {
  bandsOf,
  blankRaster,
  buildRaster,
  type Raster,
  type RasterShape,
} from '../common/rasters/raster';

/** libheif's C interface. A function that returns an error writes it to its first argument. */
interface Libheif {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  _heif_context_alloc(): number;
  _heif_context_free(context: number): void;
  _heif_context_read_from_memory_without_copy(...pointers: number[]): void;
  _heif_context_get_primary_image_handle(error: number, context: number, result: number): void;
  _heif_image_handle_release(handle: number): void;
  _heif_decode_image(...pointers: number[]): void;
  _heif_image_release(image: number): void;
  _heif_image_get_width(image: number, channel: number): number;
  _heif_image_get_height(image: number, channel: number): number;
  _heif_image_get_plane_readonly(image: number, channel: number, stride: number): number;
}

const RGB = 1;
const INTERLEAVED_CHANNEL = 10;
const INTERLEAVED_RGBA = { u8: 11, u16: 15, f32: 15 };
const UNSUPPORTED_CODES = [3, 4, 11];
const OUT_OF_MEMORY_CODE = 6;
/** Room for an error of three words, and one result. */
const SCRATCH_BYTES = 16;

let library: Libheif | undefined;

function throwIfFailed({ HEAPU8, HEAPU32 }: Libheif, error: number): void {
  const [code = 0, , text = 0] = HEAPU32.subarray(error / 4);
  if (code === 0) return;
  if (code === OUT_OF_MEMORY_CODE)
    throw new DecodeError('it is too large for the HEIC decoder', 'too-large');
  const message = Buffer.from(HEAPU8.subarray(text, HEAPU8.indexOf(0, text)))
    .toString()
    .trim();
  throw UNSUPPORTED_CODES.includes(code)
    ? unsupported(`this kind of HEIF (${message})`)
    : damaged(message);
}

/** sharp has no HEVC decoder. Deep samples come in the top bits, as libvips gives them. */
export async function decodeHevc(bytes: Buffer, shape: RasterShape, bits: number): Promise<Raster> {
  const heif = (library ??= createRequire(import.meta.url)('libheif-js/wasm-bundle') as Libheif);
  const [error, input] = [heif._malloc(SCRATCH_BYTES), heif._malloc(bytes.length)];
  const result = error + 12;
  const context = heif._heif_context_alloc();
  const outcome = (): number => {
    throwIfFailed(heif, error);
    return heif.HEAPU32[result / 4] ?? 0;
  };
  let [handle, image] = [0, 0];
  try {
    if (input === 0) throw new DecodeError('it is too large for the HEIC decoder', 'too-large');
    heif.HEAPU8.set(bytes, input);
    heif._heif_context_read_from_memory_without_copy(error, context, input, bytes.length, 0);
    throwIfFailed(heif, error);
    heif._heif_context_get_primary_image_handle(error, context, result);
    handle = outcome();
    heif._heif_decode_image(error, handle, result, RGB, INTERLEAVED_RGBA[shape.format], 0);
    image = outcome();
    const width = heif._heif_image_get_width(image, INTERLEAVED_CHANNEL);
    if (
      width !== shape.width ||
      heif._heif_image_get_height(image, INTERLEAVED_CHANNEL) !== shape.height
    ) {
      throw damaged('its pixels do not match its header');
    }
    const plane = heif._heif_image_get_plane_readonly(image, INTERLEAVED_CHANNEL, result);
    const [stride, rowBytes] = [outcome(), width * BYTES_PER_PIXEL[shape.format]];

    return await buildRaster(blankRaster(shape), async (raster) => {
      for (const band of bandsOf(shape)) {
        const { data } = allocatePixels(band, shape.format);
        for (let y = 0; y < band.height; y++) {
          const start = plane + (band.y + y) * stride;
          bytesOf(data).set(heif.HEAPU8.subarray(start, start + rowBytes), y * rowBytes);
        }
        await raster.write(band.y, bits > 8 ? data.map((value) => value << (16 - bits)) : data);
      }
    });
  } finally {
    if (image) heif._heif_image_release(image);
    if (handle) heif._heif_image_handle_release(handle);
    heif._heif_context_free(context);
    heif._free(input);
    heif._free(error);
  }
}
