import { Notices, type Notice } from '@shared/base/notices';
import type { Picture } from '@shared/engine/picture';
import { cannot } from '@shared/base/errors';
import type { OutputFormat } from '@shared/files/formats/formats';
import { addsMetadata } from '@shared/files/output/credits';
import type { MetadataPolicy } from '@shared/files/output/options';
import { enclose, rectOf, sizeOf, type Size } from '@shared/base/geometry/rect';
import { cutOut } from '@shared/imaging/passes/overlay';
import { prepareRewrapped } from './rewrap-file';
import { chooseFrames } from './choose-frames';
import { asksForOriginal, copyFile, isBestAsItIs } from './copy-file';
import { codecOf } from '../../formats/codecs';
import type { Book } from '../../formats/common/codec/book';
import { prepareEmbedding } from './embed-file';
import { withOwnResolutions } from './pages';
import { encodePictures } from './encode-pictures';
import { finishPicture, outputSamples } from './finish-picture';
import { iconPictures } from './icon-pictures';
import { attachmentLosses, lossesOfCopying, lossesOfReplacing } from './losses';
import { metadataPolicy } from './metadata-policy';
import { isOneBit } from './one-bit';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { inProfile } from './target-profile';
import {
  additionsOf,
  keepsOwnMetadata,
  outputMetadata,
  profileFor,
} from '../../formats/common/codec/output-metadata';
import type { EncodeRequest, Frame } from './request';
import type { Sink } from '../../formats/common/bytes/sink';
import { asSourceHasIt, inheritedEncoding } from './source-encoding';

/** One file to be made. */
export interface Target {
  readonly format: OutputFormat;
  /** What errors call it. */
  readonly subject: string;
  readonly notices: Notices;
  /** Takes the pages, if they are only a part of a file. Nothing then goes to the sink. */
  readonly book?: Book | undefined;
}

/** A file of which all is decided, and nothing is rendered or written yet. */
export interface PreparedFile {
  /** Of its first frame. */
  readonly size: Size;
  /** What the source has and this file will not. */
  readonly losses: readonly Notice[];
  /** It is the original's own bytes. */
  readonly whole?: boolean;
  /** Its pixels are compressed afresh. */
  readonly encodes?: boolean;
  readonly write: (sink: Sink) => Promise<void>;
}

export function checkFits(
  { width, height }: Size,
  { format, subject }: Omit<Target, 'notices'>,
): void {
  const { title, maxSide, maxMegapixels = Infinity } = format;
  const tooLong = Math.max(width, height) > maxSide;
  if (!tooLong && width * height <= maxMegapixels * 1e6) return;
  const limit = tooLong
    ? `holds at most ${maxSide} pixels a side`
    : `is written up to ${maxMegapixels} megapixels`;
  throw cannot(
    'write',
    subject,
    'too-large',
    `${title} ${limit}, and the picture is ${width} × ${height}`,
  );
}

/** The frames of an animation share a canvas. */
function onOneCanvas(pictures: readonly Picture[]): Picture[] {
  const canvas = pictures.map(rectOf).reduce((all, rect) => enclose([all, rect]));
  return pictures.map((picture) => cutOut(picture, canvas));
}

/** The original's own compressed pixels, if nothing asks for others. */
async function prepareCopy(
  request: EncodeRequest,
  { format, notices, book }: Target,
  policy: MetadataPolicy,
): Promise<PreparedFile | undefined> {
  const { original, options } = request;
  if (!original || book || !asksForOriginal(request, format)) return undefined;
  const size = sizeOf(original);
  const { maxBytes = Infinity } = options;
  const remarks = new Notices();
  const additions = additionsOf({ original, policy, options }, original.metadata.resolution);
  const copy =
    original.compressed &&
    (await codecOf(format).copy?.(
      original.compressed,
      original,
      { policy, ...additions },
      remarks,
    ));
  if (!copy) {
    if (policy !== 'keep' || addsMetadata(options))
      return prepareRewrapped(original, { ...request, format, policy });
    const fits = original.info.bytes <= maxBytes;
    if (!fits || !isBestAsItIs(original, request, format)) return undefined;
    return { size, losses: [], whole: true, write: (sink) => copyFile(original, sink) };
  }
  if (copy.length > maxBytes) return undefined;
  const write = (sink: Sink): Promise<void> => sink.append(copy);
  if (keepsOwnMetadata(policy)) return { size, losses: [...remarks], write };
  // What `strip` does to metadata was asked for, but a video is more than metadata.
  notices.include(...remarks);
  return { size, losses: attachmentLosses(original), write };
}

async function prepareEncoding(
  request: EncodeRequest,
  target: Target,
  policy: MetadataPolicy,
): Promise<PreparedFile> {
  const { original, replaces, options } = request;
  const { notices } = target;
  const source = replaces ?? original;
  const asSource = asSourceHasIt(target.format, source?.info, options);
  const { format, profile } = await inProfile(asSource, options, notices);
  const alwaysLossy = format.options.includes('quality') && !format.options.includes('lossless');
  if (options.lossless && alwaysLossy)
    notices.add('option-ignored', `${format.title} cannot be lossless.`);

  const { indices, timing } = chooseFrames(request, format, notices);
  const edited: Frame[] = [];
  for (const frame of indices) edited.push(await request.picture(frame));
  const [first] = edited;
  if (!first) throw new RangeError('An export needs at least one frame.');
  const samples = outputSamples(first, format, options, notices);
  const sized = format.options.includes('iconSizes')
    ? iconPictures(first, request, target)
    : edited;
  const pictures = (timing ? onOneCanvas(edited) : sized).map((picture) => {
    checkFits(picture, target);
    // On the way to a profile, sRGB would only clip what the printer can do.
    return finishPicture(
      picture,
      format,
      samples,
      profile ? { ...options, toSrgb: false } : options,
    );
  });
  const [shown = first] = pictures;
  const size = sizeOf(shown);

  const written = { format, options, frames: indices.length };
  const losses = new Notices(
    replaces ? lossesOfReplacing(replaces, written) : lossesOfCopying(original, written),
  );
  const recompressed =
    original?.info.encoding?.lossless === false && options.maxBytes === undefined;
  if (
    recompressed &&
    (policy !== 'keep' || addsMetadata(options)) &&
    asksForOriginal(request, format)
  )
    losses.add(
      'quality-reduced',
      `${format.title} has to be compressed again to change its metadata.`,
    );
  const statesSrgb = request.statesDeepSrgb && samples === 'u16';
  // A file that was saved before has lost already what metadata it could not carry.
  const metadata = outputMetadata(
    {
      ...size,
      axes: first.axes,
      space: profile ? { ...shown.space, id: profile.path } : shown.space,
      format,
      samples,
      original,
      policy,
      options,
      statesSrgb,
    },
    source?.id === original?.id ? losses : notices,
  );
  const inherited = inheritedEncoding(source?.info, format, options);
  const paged = withOwnResolutions(metadata, edited, request, format);
  // A profile for RGB does not describe black and white.
  const icc = isOneBit(format, options) ? undefined : (profile?.icc ?? paged.icc);
  const conversion = profile && {
    from: profileFor(shown.space, samples, original) ?? writeIccProfile(shown.space),
    to: profile,
  };
  const encoding = {
    edited: first,
    pictures,
    samples,
    timing,
    inherited,
    conversion,
    metadata: { ...paged, icc },
  };
  return {
    size,
    losses: [...losses],
    encodes: true,
    write: (sink) => encodePictures(request, encoding, target, sink),
  };
}

export async function prepareFile(request: EncodeRequest, target: Target): Promise<PreparedFile> {
  // A format that carries no metadata says so itself.
  const policy = metadataPolicy(
    request,
    target.format.carries.xmp ? target.notices : new Notices(),
  );
  return (
    (await prepareCopy(request, target, policy)) ??
    (await prepareEmbedding(request, target, policy)) ??
    prepareEncoding(request, target, policy)
  );
}
