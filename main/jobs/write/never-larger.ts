import { stat } from 'node:fs/promises';
import { FileError } from '@shared/base/errors';
import { Notices, type Notice } from '@shared/base/notices';
import { formatBytes } from '@shared/base/strings/quantities';
import { FORMATS } from '@shared/files/formats/table';
import { DEFAULT_QUALITY, type OutputOptions } from '@shared/files/output/options';
import { codecOf } from '../../formats/codecs';
import { writeToMemory, type Sink } from '../../formats/common/bytes/sink';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import { bestThatFits } from './fit-size';
import { prepareFile, type PreparedFile, type Target } from './prepare-file';
import type { EncodeRequest } from './request';

/** Below this a smaller file is not worth having, unless its source was hardly better. */
const LOWEST_QUALITY = 30;
const BELOW_SOURCE = 10;

/** The options that change how a picture is compressed, and not what it is. */
const AS_IT_WAS: OutputOptions = {
  quality: undefined,
  lossless: undefined,
  palette: undefined,
  progressive: undefined,
  chroma: undefined,
  maxBytes: undefined,
};

const NO_SOURCE: Notice = {
  code: 'option-ignored',
  message: 'The size was not limited, since there is no source of pixels to compare it with.',
};

/** One way to write the file, done in memory. */
interface Attempt {
  readonly data: Buffer;
  readonly file: PreparedFile;
  readonly notices: Notices;
}

interface Search {
  readonly request: EncodeRequest;
  readonly target: Target;
  readonly limit: number;
  /** As it was asked for. */
  readonly first: Attempt;
}

/** Gives a file that may be small enough, and has said in its notices what was done. */
type Remedy = (search: Search) => Promise<Attempt | undefined>;

async function written(file: PreparedFile, notices: Notices): Promise<Attempt> {
  return { file, notices, data: await writeToMemory(file.write) };
}

async function attempt({ request, target }: Search, options: OutputOptions): Promise<Attempt> {
  const notices = new Notices();
  const changed = {
    ...request,
    onProgress: undefined,
    options: { ...request.options, ...options },
  };
  return written(await prepareFile(changed, { ...target, notices }), notices);
}

function saying(found: Attempt, code: Notice['code'], outcome: string): Attempt {
  found.notices.add(code, `The file would have been larger than its source, so ${outcome}.`);
  return found;
}

function hasNothingToStrip({ metadata }: OpenedImage): boolean {
  const { icc, resolution, ...rest } = metadata;
  return Object.values(rest).every((value) => !value || (Array.isArray(value) && !value.length));
}

/** The source's compressed pixels, with the metadata that was asked for. */
const keepCompression: Remedy = async ({ request, target }) => {
  const { original } = request;
  if (!original) return undefined;
  const codec = codecOf(target.format);
  // A format whose metadata cannot be changed in place can be copied only if there is none.
  const asItIs = !('copy' in codec || 'rewrap' in codec) && hasNothingToStrip(original);
  const metadata = asItIs ? 'keep' : request.options.metadata;
  const options = { ...request.options, ...AS_IT_WAS, metadata };
  const notices = new Notices();
  const copying = { ...request, options, prefersOriginal: true };
  const file = await prepareFile(copying, { ...target, notices });
  if (file.encodes) return undefined;
  return saying(await written(file, notices), 'source-kept', 'it has the source’s own compression');
};

/** Drawings and screenshots are smaller without loss than with it. */
const goLossless: Remedy = async (search) => {
  const { original, options } = search.request;
  const suits = original?.info.encoding?.lossless !== false && options.lossless === undefined;
  if (!suits || !search.target.format.options.includes('lossless')) return undefined;
  const found = await attempt(search, { lossless: true, quality: undefined, maxBytes: undefined });
  return saying(found, 'option-ignored', 'it is lossless, which is smaller');
};

const lowerQuality: Remedy = async (search) => {
  const { request, target, limit } = search;
  const { original, options } = request;
  const { format } = target;
  if (
    !format.options.includes('quality') ||
    (options.lossless && format.options.includes('lossless'))
  )
    return undefined;
  const own = original?.info.encoding?.quality;
  const highest =
    options.quality ?? (original?.info.format === format.name ? own : undefined) ?? DEFAULT_QUALITY;
  const lowest = Math.max(1, Math.min(LOWEST_QUALITY, (own ?? Infinity) - BELOW_SOURCE, highest));
  const measured = async (quality: number): Promise<Attempt & { length: number }> => {
    const found = await attempt(search, { quality, maxBytes: undefined });
    return { ...found, length: found.data.length };
  };
  const { best } = await bestThatFits(measured, { lowest, highest, maxBytes: limit });
  return best && saying(best.data, 'quality-reduced', `its quality was lowered to ${best.quality}`);
};

const compressHarder: Remedy = async (search) => {
  const { request, target } = search;
  if (!target.format.options.includes('palette')) return undefined;
  return attempt({ ...search, request: { ...request, thorough: true } }, {});
};

const usePalette: Remedy = async (search) => {
  const { palette, depth } = search.request.options;
  if (!search.target.format.options.includes('palette') || (palette ?? depth) !== undefined)
    return undefined;
  const found = await attempt(search, { palette: true });
  return saying(found, 'quality-reduced', 'it has at most 256 colours');
};

/** From the least harm to the most. */
const REMEDIES = [keepCompression, compressHarder, goLossless, lowerQuality, usePalette];

async function smallEnough(search: Search): Promise<Attempt> {
  const { first, limit, target } = search;
  if (first.data.length <= limit) return first;
  for (const remedy of REMEDIES) {
    const found = await remedy(search);
    if (found && found.data.length <= limit) return found;
  }
  throw new FileError(
    'size-not-reached',
    target.subject,
    (name) =>
      `Cannot write ${name} no larger than its source: that is ${formatBytes(limit)}, and this ${target.format.title} would be ${formatBytes(first.data.length)}.`,
    { nextStep: 'Make the picture smaller, choose another format, or let the file be larger.' },
  );
}

async function sourceBytes({ sourcePath, original }: EncodeRequest): Promise<number | undefined> {
  if (original && FORMATS[original.info.format].drawing) return undefined;
  if (sourcePath === undefined || sourcePath === original?.path) return original?.info.bytes;
  return (await stat(sourcePath)).size;
}

/** As `prepareFile`, and it keeps to `neverLarger`. The file's losses are final once it is written. */
export async function prepareWithinSource(
  request: EncodeRequest,
  target: Target,
): Promise<PreparedFile> {
  const { neverLarger, maxBytes = Infinity } = request.options;
  const bytes = neverLarger ? await sourceBytes(request) : undefined;
  if (neverLarger && bytes === undefined) target.notices.include(NO_SOURCE);
  if (bytes === undefined) return prepareFile(request, target);

  const notices = new Notices();
  let file = await prepareFile(request, { ...target, notices });
  return {
    size: file.size,
    get losses() {
      return file.losses;
    },
    get whole() {
      return file.whole ?? false;
    },
    async write(sink: Sink) {
      const first = await written(file, notices);
      const chosen = await smallEnough({
        request,
        target,
        first,
        limit: Math.min(bytes, maxBytes),
      });
      file = chosen.file;
      target.notices.include(...chosen.notices);
      await sink.append(chosen.data);
    },
  };
}
