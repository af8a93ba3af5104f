import pLimit from 'p-limit';
import type { Picture } from '@shared/engine/picture';
import { DEFAULT_QUALITY } from '@shared/files/output/options';
import { BITS_PER_SAMPLE, type SampleFormat } from '@shared/pixels/pixels';
import { closeAll, type Raster } from '../../formats/common/rasters/raster';
import { codecOf } from '../../formats/codecs';
import type {
  EncoderChoices,
  EncoderInput,
  PictureWriter,
} from '../../formats/common/codec/encoder';
import { fitSize } from './fit-size';
import { isOneBit } from './one-bit';
import type { Target } from './prepare-file';
import { exceedsWhite, isGrey, render, type RasterRequest } from './render';
import { convertRasters, type TargetProfile } from './target-profile';
import type { EncodeRequest } from './request';
import { writeToMemory, type Sink } from '../../formats/common/bytes/sink';

interface Finished extends Pick<EncoderInput, 'timing' | 'metadata' | 'inherited'> {
  /** The first frame, before it was finished for the format. */
  readonly edited: Picture;
  readonly pictures: readonly Picture[];
  readonly samples: SampleFormat;
  /** The profile that the pictures are in, and the one that they are still to be converted to. */
  readonly conversion?: { readonly from: Uint8Array; readonly to: TargetProfile } | undefined;
}

/** Encoders do not report their progress, so rendering stands for most of it. */
const RENDERING_SHARE = 0.8;

async function encodeWithinLimit(
  encoder: PictureWriter,
  encoding: EncoderChoices,
  target: Target,
  sink: Sink,
): Promise<void> {
  const { quality: highest, lossless, options } = encoding;
  const { format, subject, notices } = target;
  const { maxBytes } = options;
  if (maxBytes === undefined) return encoder(encoding, sink);
  const encode = (quality: number): Promise<Buffer> =>
    writeToMemory((memory) => encoder({ ...encoding, quality }, memory));
  // Being lossless as the source was gives way to a limit that was asked for.
  if (lossless && !options.lossless && format.options.includes('lossless')) {
    const whole = await encode(highest);
    if (whole.length <= maxBytes) return sink.append(whole);
    notices.add('quality-reduced', `It could not stay lossless and fit in ${maxBytes} bytes.`);
    return encodeWithinLimit(encoder, { ...encoding, lossless: false }, target, sink);
  }
  const fixed =
    !format.options.includes('quality') || (lossless && format.options.includes('lossless'));
  const range = { lowest: fixed ? highest : 1, highest, maxBytes };
  const { data, quality } = await fitSize(encode, range, subject);
  if (quality < highest)
    notices.add(
      'quality-reduced',
      `The quality was lowered to ${quality} to fit in ${maxBytes} bytes.`,
    );
  await sink.append(data);
}

function mayStayGrey({ original }: EncodeRequest, { metadata }: Finished): boolean {
  return original?.info.colorModel === 'grey' && !metadata.icc;
}

/** A grey source stays grey until it is coloured. */
async function channelsOf(
  request: EncodeRequest,
  finished: Finished,
  { format }: Target,
  rasters: readonly Raster[],
): Promise<EncoderInput['channels']> {
  if (isOneBit(format, request.options)) return 1;
  const { pictures, samples, conversion } = finished;
  if (conversion && conversion.to.model !== 'rgb') return conversion.to.model === 'cmyk' ? 4 : 1;
  const opaque = pictures.every((picture) => picture.opaque);
  const holdsGrey = opaque || format.greyWithAlpha?.includes(BITS_PER_SAMPLE[samples]);
  const grey = holdsGrey && mayStayGrey(request, finished) && (await isGrey(rasters));
  if (grey) return opaque ? 1 : 2;
  return opaque ? 3 : 4;
}

/** Renders the pictures and encodes them as one file. */
export async function encodePictures(
  request: EncodeRequest,
  finished: Finished,
  target: Target,
  sink: Sink,
): Promise<void> {
  const { engine, options, signal, onProgress } = request;
  const { edited, pictures, samples, timing, metadata, inherited, conversion } = finished;
  const { notices } = target;
  const rendering: RasterRequest = {
    engine,
    signal,
    format: samples,
    onProgress: (fraction) => onProgress?.(fraction * RENDERING_SHARE),
  };
  if (edited.depth === 'f32' && samples !== 'f32' && (await exceedsWhite(edited, rendering))) {
    notices.add(
      'depth-reduced',
      'Light brighter than white was clipped. The tone-map operation brings it into range.',
    );
  }
  const choices: EncoderChoices = {
    ...{ timing, metadata, options, inherited, notices, signal },
    quality: options.quality ?? inherited.quality ?? DEFAULT_QUALITY,
    lossless: options.lossless ?? inherited.lossless ?? false,
    thorough: request.thorough,
  };
  const { write, writerOnGpu } = codecOf(target.format);
  const inTurn = request.renders ?? pLimit(1);

  const asRendered = !conversion && !mayStayGrey(request, finished);
  const only = pictures.length === 1 && asRendered ? pictures[0] : undefined;
  const onGpu = only && (await writerOnGpu?.(engine, only, choices));
  if (onGpu) {
    const encoder: PictureWriter = async (chosen, to) =>
      to.append(await inTurn(() => writeToMemory((memory) => onGpu(chosen, memory))));
    return encodeWithinLimit(encoder, choices, target, sink);
  }

  const rasters = await inTurn(() => render(pictures, rendering));
  try {
    if (conversion) await convertRasters(rasters, conversion.from, conversion.to, options, signal);
    const inks = conversion?.to.model === 'cmyk';
    const [raster] = rasters;
    if (!raster) throw new RangeError('Nothing was rendered.');
    const channels = await channelsOf(request, finished, target, rasters);
    const encoder: PictureWriter = (chosen, to) =>
      (target.book?.add.bind(target.book) ?? write)(
        { ...chosen, raster, rasters, channels, inks },
        to,
      );
    await encodeWithinLimit(encoder, choices, target, sink);
  } finally {
    await closeAll(rasters);
  }
}
