import { DecodeError, unlessDamaged } from '../../common/bytes/decode-error';
import { embedsLocation, withLocationBlanked } from '../../common/metadata/blank-location';
import type { FileCleaner } from '../../common/metadata/file-cleaner';
import { blankIptcLocation } from '../../common/metadata/iptc';
import {
  RESOURCE,
  resourceHoldsLocation,
  resourcesIn,
  type Resource,
} from '../../common/metadata/photoshop-resources';
import { isLarge, sectionsOf, type Sections } from '../parse';
import { entriesOf, joinEntries, LINKED_FILES, partsOf, type Entry } from './linked-files';
import { integer, padded, readLayerSection, type Block } from './records';

/** A view into some bytes, and what takes its place. */
type Change = readonly [old: Buffer, fresh: Buffer];

const PROFILE = 0x40f;

/** Each part follows its own length, which is brought up to date. */
function changed(whole: Buffer, changes: readonly Change[]): Buffer {
  const real = changes.filter(([old, fresh]) => old !== fresh);
  if (real.length === 0) return whole;
  let done = 0;
  const pieces = real
    .sort(([a], [b]) => a.byteOffset - b.byteOffset)
    .flatMap(([old, fresh]) => {
      const start = old.byteOffset - whole.byteOffset;
      const before = whole.subarray(done, start - 4);
      done = start + old.length;
      return [before, integer(fresh.length, 4), fresh];
    });
  return Buffer.concat([...pieces, whole.subarray(done)]);
}

function cleanResource(resource: Resource): Buffer[] {
  const bytes = withLocationBlanked(resource.bytes);
  if (resource.id === PROFILE || (bytes === resource.bytes && !resourceHoldsLocation(resource)))
    return [resource.bytes];
  const [copy] = resourcesIn(Buffer.from(bytes));
  if (copy?.id === RESOURCE.iptc) blankIptcLocation(copy.data);
  return copy && !resourceHoldsLocation(copy) ? [padded(copy.bytes, 2)] : [];
}

function cleanResources(block: Buffer): Buffer {
  const resources = resourcesIn(block);
  const clean = resources.flatMap(cleanResource);
  return resources.every(({ bytes }, index) => bytes === clean[index])
    ? block
    : Buffer.concat(clean);
}

/** Undefined if its file holds a location that cannot be removed. */
async function cleanEntry(entry: Entry, clean: FileCleaner): Promise<Buffer | undefined> {
  const found = unlessDamaged(() => partsOf(entry));
  if (!found) return embedsLocation(entry.bytes) ? undefined : entry.bytes;
  const { before, file, after, lengthAt } = found;
  const old = [before, file, after];
  const cleanFile = file.length > 0 ? await clean(file) : file;
  if (!cleanFile) return undefined;
  const parts = [withLocationBlanked(before), cleanFile, withLocationBlanked(after)];
  if (parts.every((part, index) => part === old[index])) return entry.bytes;
  const bytes = Buffer.concat(parts);
  if (lengthAt !== undefined) bytes.writeUInt32BE(cleanFile.length, lengthAt);
  return bytes;
}

async function cleanBlock({ key, data }: Block, clean: FileCleaner): Promise<Buffer | undefined> {
  if (!LINKED_FILES.test(key)) return withLocationBlanked(data);
  const [entries, cleaned] = [entriesOf(data), [] as Buffer[]];
  for (const entry of entries) {
    const bytes = await cleanEntry(entry, clean);
    if (!bytes) return undefined;
    cleaned.push(bytes);
  }
  return entries.every(({ bytes }, index) => bytes === cleaned[index])
    ? data
    : joinEntries(cleaned);
}

/** The ids of the embedded files that hold a location which cannot be removed. */
export async function uncleanable(blocks: readonly Block[], clean: FileCleaner): Promise<string[]> {
  const ids: string[] = [];
  for (const { data } of blocks.filter(({ key }) => LINKED_FILES.test(key))) {
    for (const entry of entriesOf(data)) if (!(await cleanEntry(entry, clean))) ids.push(entry.id);
  }
  return ids;
}

/** Of a whole section for layers. It answers as a `FileCleaner` does. */
async function cleanLayers(
  { header, layers: section }: Sections,
  clean: FileCleaner,
): Promise<Buffer | undefined> {
  const { records, blocks } = readLayerSection(section, isLarge(header));
  const changes: Change[] = [];
  for (const block of [...records.flatMap((record) => record.blocks), ...blocks]) {
    const data = await cleanBlock(block, clean);
    if (!data) return undefined;
    changes.push([block.data, data]);
  }
  return changed(section, changes);
}

export async function layersHoldLocation(sections: Sections, clean: FileCleaner): Promise<boolean> {
  try {
    return (await cleanLayers(sections, clean)) !== sections.layers;
  } catch (error) {
    if (error instanceof DecodeError) return embedsLocation(sections.layers);
    throw error;
  }
}

/** Takes the location out of the resources, the layers' own metadata and the embedded files. */
export async function psdWithoutLocation(
  file: Buffer,
  clean: FileCleaner,
): Promise<Buffer | undefined> {
  const sections = sectionsOf(file);
  const { resources, layers } = sections;
  const cleaned = await cleanLayers(sections, clean);
  return (
    cleaned &&
    changed(file, [
      [resources, cleanResources(resources)],
      [layers, cleaned],
    ])
  );
}
