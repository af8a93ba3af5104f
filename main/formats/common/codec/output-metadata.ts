import type { Carrier } from '@shared/files/formats/declaration';
import type { WritableFormat } from '@shared/files/formats/formats';
import type { Notices } from '@shared/base/notices';
import { LINEAR_SRGB, SRGB, type ColorSpace } from '@shared/pixels/color/color-space';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import type { Matrix3 } from '@shared/base/geometry/matrix';
import { creditsOf, type Credits } from '@shared/files/output/credits';
import type { MetadataPolicy, OutputOptions } from '@shared/files/output/options';
import { applyAffine, chain, translation } from '@shared/base/geometry/affine';
import { cornersOf } from '@shared/base/geometry/projection';
import { rectOf, type Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import type { SampleFormat } from '@shared/pixels/pixels';
import type { Axes } from '@shared/imaging/plans/axes';
import { resolutionAt, resolutionOf } from '@shared/files/output/resolution';
import type { Metadata } from '../metadata/metadata';
import type { OpenedImage } from './opened-image';
import {
  addCredits,
  COMMENT_KEYWORD,
  hasCredits,
  iptcFitsXmp,
  textFitsXmp,
  type Homeless,
} from '../metadata/credits';
import { updateExif, withoutLongest, writeExif, type Exif } from '../metadata/exif';
import { holdsLocation } from '../metadata/location';
import { isPath, joinResources } from '../metadata/photoshop-resources';
import { DAMAGED_XMP, revise, type Revised, type Revision } from '../metadata/revise';
import { ownershipOf, withCredits } from '../metadata/write-credits';
import { splitXmp } from '../metadata/xmp-extended';
import { emptyXmp, packetOf } from '../metadata/xmp-tree';
import { TAG } from '../directories/fields';

/** Ready to be embedded: the format has a place, and room, for all of it. */
export interface OutputMetadata extends Omit<
  Metadata,
  'exif' | 'laterPages' | 'attachments' | 'locationElsewhere'
> {
  readonly exif?: Exif | undefined;
  readonly laterPages?: readonly OutputMetadata[] | undefined;
}

/** What a file gets over and above the metadata that its policy leaves it. */
export interface Additions {
  readonly credits: Credits;
  readonly resolution: Resolution | undefined;
}

export interface WantedMetadata extends Additions {
  readonly policy: MetadataPolicy;
}

interface MetadataRequest extends Size {
  readonly options: OutputOptions;
  readonly format: WritableFormat;
  readonly space: ColorSpace;
  readonly samples: SampleFormat;
  readonly original: OpenedImage | undefined;
  readonly policy: MetadataPolicy;
  /** Even an sRGB picture gets a profile. */
  readonly statesSrgb?: boolean | undefined;
  /** How the picture is turned and stretched. Paths and map positions cannot be kept without it. */
  readonly axes?: Axes | undefined;
}

/** What a reader assumes when a file gives none. */
const USUAL_RESOLUTION = 72;
const NAMED_KEYWORDS = 8;
const MAX_CUTS = 32;
/** ImageMagick's notes on the file that it read, which say nothing of their own. */
const BOOKKEEPING = /^(?:date|exif|icc|jpeg|png|Thumb):|^Raw profile type ic[cm]$/;

function isNotable(resolution: Resolution | undefined): boolean {
  return (
    resolution !== undefined &&
    (resolution.x !== USUAL_RESOLUTION || resolution.y !== USUAL_RESOLUTION)
  );
}

/** Untagged integers are taken for sRGB, and untagged floats for linear sRGB. */
export function profileFor(
  space: ColorSpace,
  samples: SampleFormat,
  original: OpenedImage | undefined,
): Uint8Array | undefined {
  if (original?.metadata.icc && original.space.id === space.id) return original.metadata.icc;
  return space.id === (samples === 'f32' ? LINEAR_SRGB : SRGB).id
    ? undefined
    : writeIccProfile(space);
}

/** Axes do not say where a crop began, so this is known only if the original fills the frame. */
function mappingOf(original: Size, { axes, width, height }: MetadataRequest): Matrix3 | undefined {
  if (!axes) return undefined;
  const { across, down } = axes;
  const turn: Matrix3 = [
    [across.x, down.x, 0],
    [across.y, down.y, 0],
    [0, 0, 1],
  ];
  const corners = cornersOf(rectOf(original)).map((corner) => applyAffine(turn, corner));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const slack = Math.hypot(Math.max(...xs) - left - width, Math.max(...ys) - top - height);
  return slack < 0.01 ? chain(turn, translation(-left, -top)) : undefined;
}

/** Its longest values give way until it fits. */
export function exifWithin(maxBytes: number, exif: Exif, losses: Notices): Exif | undefined {
  let rest: Exif | undefined = exif;
  for (let cuts = 0; rest && maxBytes < Infinity && writeExif(rest).length > maxBytes; cuts++) {
    const shorter: ReturnType<typeof withoutLongest> =
      cuts < MAX_CUTS ? withoutLongest(rest) : undefined;
    const part =
      shorter?.tag === TAG.makerNote ? 'The camera maker’s part of the' : 'A part of the';
    losses.add(
      'metadata-dropped',
      `${shorter ? part : 'The'} EXIF data is too long and was not kept.`,
    );
    rest = shorter?.exif;
  }
  return rest;
}

/** In the one or two packets that JPEG has room for. */
export function xmpForJpeg(xmp: string | undefined, losses: Notices): OutputMetadata {
  const packets = xmp === undefined ? {} : splitXmp(xmp);
  if (!packets) losses.add('metadata-dropped', DAMAGED_XMP);
  return packets ?? {};
}

/** What the format has no place for, named for the user. `crossed` if XMP takes what it can. */
function namesOfLost(
  homeless: Homeless,
  revised: Revised,
  carrier: Carrier,
  crossed: boolean,
): string[] {
  const { exif, iptc, comments = [], pngExtras = [] } = homeless;
  const extras = pngExtras.filter(
    (extra) => !BOOKKEEPING.test(extra.text?.keyword ?? '') && !(crossed && textFitsXmp(extra)),
  );
  // A keyword goes into a sentence, which a terminal may show.
  const keywords = extras.flatMap(
    ({ text }) => text?.keyword.slice(0, 79).replace(/\p{Cc}/gu, ' ') ?? [],
  );
  return [
    exif && 'EXIF data',
    !carrier.xmp && revised.xmp !== undefined && 'XMP data',
    iptc && !(crossed && iptcFitsXmp(iptc)) && (crossed ? 'all of the IPTC data' : 'IPTC data'),
    !carrier.resources && revised.resources.some(isPath) && 'Photoshop paths',
    comments.length > 0 && !crossed && 'comments',
    keywords.length > 0 &&
      `PNG text (${[...new Set(keywords)].slice(0, NAMED_KEYWORDS).join(', ')})`,
    extras.some(({ text }) => !text) && 'other programs’ PNG chunks',
  ].filter((name) => typeof name === 'string');
}

/** Gives each kind of metadata its place in the format. XMP takes in what has none of its own. */
function place(
  revised: Revised,
  { format, original }: MetadataRequest,
  resolution: Resolution | undefined,
  losses: Notices,
): OutputMetadata {
  const { exif, iptc, resources, pngExtras } = revised;
  const { carries } = format;
  const carrier: Carrier =
    carries.putsBackIptc && original?.info.format === format.name
      ? { ...carries, iptc: true, resources: true, prefersXmp: iptc !== undefined }
      : carries;
  const asComments = pngExtras.filter(
    ({ text }) =>
      !carrier.pngExtras &&
      carrier.comments &&
      text?.keyword.toLowerCase() === COMMENT_KEYWORD.toLowerCase(),
  );
  const homeless: Homeless = {
    exif: carrier.exifBytes ? undefined : exif?.root,
    iptc: carrier.iptc ? undefined : iptc,
    comments: carrier.comments ? [] : revised.comments,
    pngExtras: carrier.pngExtras ? [] : pngExtras.filter((extra) => !asComments.includes(extra)),
  };

  const crossed = carrier.xmp === true && typeof revised.xmp !== 'string';
  const credits = { ...homeless, ...(carrier.prefersXmp && { exif: exif?.root, iptc }) };
  const tree = revised.xmp ?? (hasCredits(credits) ? emptyXmp() : undefined);
  if (typeof tree === 'object') addCredits(tree, credits);
  const xmp = !carrier.xmp ? undefined : typeof tree === 'object' ? packetOf(tree) : tree;

  const lost = namesOfLost(homeless, revised, carrier, crossed);
  if (!carrier.resolution && isNotable(resolution)) lost.push('a resolution');
  if (lost.length > 0) {
    const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(lost);
    losses.add(
      'metadata-dropped',
      `${format.title} cannot carry ${list}, so that metadata was not kept.`,
    );
  }
  return {
    resolution,
    exif: exif && carrier.exifBytes ? exifWithin(carrier.exifBytes, exif, losses) : undefined,
    ...(carrier.splitsXmp ? xmpForJpeg(xmp, losses) : { xmp }),
    ...(carrier.iptc && { iptc }),
    ...(carrier.resources && { photoshop: joinResources(resources) }),
    ...(carrier.comments && {
      comments: [
        ...revised.comments,
        ...asComments.map(({ text }) => Buffer.from(text?.value ?? '')),
      ],
    }),
    ...(carrier.pngExtras && { pngExtras }),
  };
}

export function keepsOwnMetadata(policy: MetadataPolicy): boolean {
  return policy === 'keep' || policy === 'no-gps';
}

/** `copyright` is `strip`, with a little put back. `resolution` is what the source's has become. */
export function additionsOf(
  { original, policy, options }: Pick<MetadataRequest, 'original' | 'policy' | 'options'>,
  resolution: Resolution | undefined,
): Additions {
  const restored = policy === 'copyright' ? original : undefined;
  const { dpi } = options;
  return {
    credits: { ...(restored && ownershipOf(restored.metadata)), ...creditsOf(options) },
    resolution: dpi === undefined ? restored && resolution : resolutionAt(dpi, resolution),
  };
}

/** Adds to `losses` a sentence for each thing that the output will lack, unless the policy asks so. */
export function outputMetadata(request: MetadataRequest, losses: Notices): OutputMetadata {
  const { width, height, format, space, samples, original, policy } = request;
  const icc =
    profileFor(space, samples, original) ??
    (request.statesSrgb ? writeIccProfile(space) : undefined);
  const kept = keepsOwnMetadata(policy) ? original : undefined;
  const ownResolution = resolutionOf(request, original?.metadata.resolution);
  const { credits, resolution = kept && ownResolution } = additionsOf(request, ownResolution);
  const sameValues = kept?.space.id === space.id && kept.info.colorModel === 'rgb';
  const revision: Revision = {
    width,
    height,
    resolution,
    orientation: 1,
    newSpace: sameValues ? undefined : space.id === SRGB.id ? 'srgb' : 'other',
    keepLocation: policy === 'keep' || !kept || !holdsLocation(kept.metadata),
    originalSize: kept ?? request,
    mapping: kept && mappingOf(kept, request),
  };
  const needsExif =
    format.carries.resolution === 'in EXIF' &&
    (isNotable(resolution) || request.options.dpi !== undefined);
  const carry = (own: Metadata): OutputMetadata => {
    const revised = withCredits(revise(own, revision, losses), credits, format.carries, losses);
    const exif = revised.exif ?? (needsExif ? { root: new Map(), littleEndian: true } : undefined);
    // EXIF that is new has yet to say what the picture is like.
    const whole = exif && !own.exif ? updateExif(exif, revision) : exif;
    return place({ ...revised, exif: whole }, request, resolution, losses);
  };
  const pages = format.frames === 'pages' ? original?.metadata.laterPages : undefined;
  const laterPages = pages?.map((own) => carry(kept ? own : {}));
  return { ...carry(kept?.metadata ?? {}), icc, laterPages };
}
