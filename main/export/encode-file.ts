import { TaskQueue } from '@shared/async/task-queue';
import type { Picture } from '@shared/engine/picture';
import { UserError } from '@shared/errors';
import type { OutputFormat } from '@shared/export/formats';
import { DEFAULT_QUALITY } from '@shared/export/options';
import { enclose, rectOf, sizeOf, type Size } from '@shared/geometry/rect';
import { cutOut } from '@shared/passes/overlay';
import { closeAll } from '../codecs/raster';
import { chooseFrames } from './choose-frames';
import { copyJpeg } from './copy-jpeg';
import { ENCODERS } from './encoders';
import type { EncoderInput } from './encoders/encoder';
import { finishPicture, outputSamples } from './finish-picture';
import { fitSize } from './fit-size';
import { outputMetadata } from './output-metadata';
import { exceedsWhite, isGrey, render, type RasterRequest } from './render';
import type { EncodeRequest } from './request';
import { writeToMemory, type Sink } from './sink';

/** One file to be made. */
interface Target {
  readonly format: OutputFormat;
  /** What errors call it. */
  readonly subject: string;
  readonly sink: Sink;
  readonly notices: Set<string>;
}

/** Encoders do not report their progress, so rendering stands for most of it. */
const RENDERING_SHARE = 0.8;

function checkFits({ width, height }: Size, { format, subject }: Target): void {
  if (Math.max(width, height) <= format.maxSide) return;
  throw new UserError(
    `Cannot write ${subject}: ${format.title} holds at most ${format.maxSide} pixels a side, ` +
      `and the picture is ${width} × ${height}.`,
  );
}

/** The frames of an animation share a canvas. */
function onOneCanvas(pictures: readonly Picture[]): Picture[] {
  const canvas = pictures.map(rectOf).reduce((all, rect) => enclose([all, rect]));
  return pictures.map((picture) => cutOut(picture, canvas));
}

async function encodeWithinLimit(
  encoding: EncoderInput,
  { format, subject, sink, notices }: Target,
): Promise<void> {
  const { quality: highest, options } = encoding;
  const encoder = ENCODERS[format.name];
  if (options.maxBytes === undefined) return encoder(encoding, sink);
  const lossless = options.lossless && format.options.includes('lossless');
  const lowest = format.options.includes('quality') && !lossless ? 1 : highest;
  const { data, quality } = await fitSize(
    (tried) => writeToMemory((memory) => encoder({ ...encoding, quality: tried }, memory)),
    { lowest, highest, maxBytes: options.maxBytes },
    subject,
  );
  if (quality < highest)
    notices.add(`The quality was lowered to ${quality} to fit in ${options.maxBytes} bytes.`);
  await sink.append(data);
}

/** Renders and encodes one file, and returns the size of its first frame. */
export async function encodeFile(request: EncodeRequest, target: Target): Promise<Size> {
  const { engine, original, options, signal, onProgress } = request;
  const { format, sink, notices } = target;
  const copy = copyJpeg(request, format, notices);
  if (copy && original) {
    await sink.append(copy);
    return sizeOf(original);
  }
  if (options.lossless && format.name === 'jpeg') notices.add('JPEG cannot be lossless.');

  const { indices, timing } = chooseFrames(request, format, notices);
  const edited: Picture[] = [];
  for (const frame of indices) edited.push(await request.picture(frame));
  const [first] = edited;
  if (!first) throw new RangeError('An export needs at least one frame.');
  const samples = outputSamples(first, format, options, notices);
  const pictures = (timing ? onOneCanvas(edited) : edited).map((picture) => {
    checkFits(picture, target);
    return finishPicture(picture, format, samples, options);
  });
  const [shown = first] = pictures;

  const rendering: RasterRequest = {
    engine,
    signal,
    format: samples,
    onProgress: (fraction) => onProgress?.(fraction * RENDERING_SHARE),
  };
  if (first.depth === 'f32' && samples !== 'f32' && (await exceedsWhite(first, rendering))) {
    notices.add(
      'Light brighter than white was clipped. The tone-map operation brings it into range.',
    );
  }
  const policy = options.metadata ?? 'keep';
  const metadata = outputMetadata(
    { ...sizeOf(shown), space: shown.space, format, samples, original, policy },
    notices,
  );
  const rasters = await (request.renders ?? new TaskQueue()).run(() => render(pictures, rendering));
  try {
    const [raster] = rasters;
    if (!raster) throw new RangeError('Nothing was rendered.');
    const opaque = pictures.every((picture) => picture.opaque);
    const grey =
      opaque && original?.info.colorModel === 'grey' && !metadata.icc && (await isGrey(rasters));
    const channels = grey ? 1 : opaque ? 3 : 4;
    const quality = options.quality ?? DEFAULT_QUALITY;
    await encodeWithinLimit(
      { raster, rasters, channels, timing, metadata, quality, options, notices, signal },
      target,
    );
  } finally {
    await closeAll(rasters);
  }
  return sizeOf(shown);
}
