import { inflateSync } from 'node:zlib';
import { FORMATS } from '@shared/files/formats/table';
import { codecOf } from './codecs';
import { memoryBytes, startsWith } from './common/bytes/byte-source';
import { DecodeError } from './common/bytes/decode-error';
import { embedsLocation, withLocationBlanked } from './common/metadata/blank-location';
import { occurrences } from './common/metadata/gps';
import { holdsLocation } from './common/metadata/location';
import { blankVideoLocation, videoHoldsLocation } from './common/metadata/mp4-location';
import { identify } from './identify';
import { readFlat } from './read-flat';

/** Of files within files. */
const MAX_NESTING = 16;
const MAX_STREAMS = 100_000;
const MAX_STREAM_BYTES = 2 ** 28;

/** PDF and Illustrator files pack most of their parts, and may be maps. */
function pdfHoldsLocation(pdf: Buffer): boolean {
  const holds = (part: Buffer): boolean =>
    part.includes('/GPTS') || part.includes('/LGIDict') || embedsLocation(part);
  const unpacked = (at: number): Buffer => {
    try {
      return inflateSync(pdf.subarray(pdf.indexOf('x', at)), { maxOutputLength: MAX_STREAM_BYTES });
    } catch {
      return Buffer.alloc(0);
    }
  };
  const streams = ['stream\nx', 'stream\r\nx'].flatMap((start) =>
    occurrences(pdf, start, MAX_STREAMS),
  );
  return holds(pdf) || streams.some((at) => holds(unpacked(at)));
}

function isVideo(file: Buffer): boolean {
  return startsWith(file, 'ftyp', 4) && identify(memoryBytes(file), '').kind === 'other';
}

/** Undefined for what is damaged. */
async function attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

async function fileHoldsLocation(file: Buffer): Promise<boolean> {
  if (startsWith(file, '%PDF')) return pdfHoldsLocation(file);
  if (isVideo(file)) return videoHoldsLocation(file);
  const source = memoryBytes(file);
  const identity = identify(source, '');
  const header =
    identity.kind === 'image' && FORMATS[identity.format].kind === 'flat'
      ? await attempt(() => readFlat(source, identity.format))
      : undefined;
  return (header !== undefined && holdsLocation(header.metadata)) || embedsLocation(file);
}

function blanked(file: Buffer): Buffer {
  if (!isVideo(file)) return withLocationBlanked(file);
  const video = Buffer.from(file);
  return blankVideoLocation(video) ? video : file;
}

/** The `FileCleaner` for a file of any kind that lies within another, such as a smart object's. */
export async function cleanEmbedded(file: Buffer, nesting = 0): Promise<Buffer | undefined> {
  if (nesting > MAX_NESTING) return undefined;
  const identity = identify(memoryBytes(file), '');
  const format = identity.kind === 'image' ? FORMATS[identity.format] : undefined;
  // Its maker's notes may repeat the place, and it cannot be developed without them.
  if (format?.fromSensor) return (await fileHoldsLocation(file)) ? undefined : file;
  const remove = format && format.kind !== 'project' && codecOf(format).withoutLocation;
  const inner = (one: Buffer): Promise<Buffer | undefined> => cleanEmbedded(one, nesting + 1);
  const removal = remove && (await attempt(async () => ({ rest: await remove(file, inner) })));
  const rest = removal ? removal.rest : blanked(file);
  return rest && !(await fileHoldsLocation(rest)) ? rest : undefined;
}
