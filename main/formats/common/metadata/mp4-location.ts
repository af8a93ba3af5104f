import { memoryBytes, startsWith } from '../bytes/byte-source';
import { unlessDamaged } from '../bytes/decode-error';
import { boxesIn, type Box } from '../bytes/boxes';
import { occurrences } from './gps';
import { bytesHoldLocation } from './location-scan';
import { namesLocation, spellsCoordinates } from './location-text';

const CONTAINERS = ['moov', 'trak', 'mdia', 'minf', 'stbl', 'udta', 'meta', 'ilst'];
const LOCATION_BOXES = ['\xa9xyz', '@xyz', 'loci', 'gps ', 'GPS ', 'gps0', 'GPMF', 'NCDT'];
/** Samples, and the tables that find them. */
const MEDIA_BOXES = ['mdat', 'stco', 'co64', 'stsz', 'stts', 'ctts', 'stsc', 'stss'];
/** Tracks that record the position from moment to moment, among the frames. */
const TELEMETRY = /camm|gpmd|rtmd|djmd|quicktime\.location/;
const MAX_DEPTH = 8;

/** The numbers, from 1, by which the list of items refers to keys that name a location. */
function locationKeys(video: Buffer, siblings: readonly Box[]): number[] {
  const keys = siblings.find(({ type }) => type === 'keys');
  if (!keys) return [];
  return boxesIn(memoryBytes(video), keys.start + 8, keys.end).flatMap(({ start, end }, index) =>
    namesLocation(video.toString('latin1', start, end)) ? [index + 1] : [],
  );
}

function search(
  video: Buffer,
  parent: Omit<Box, 'head'>,
  keys: readonly number[],
  depth: number,
): Box[] {
  // QuickTime's `meta` lacks the version that MP4's begins with.
  const versioned = parent.type === 'meta' && !startsWith(video, 'hdlr', parent.start + 4);
  const boxes = boxesIn(memoryBytes(video), parent.start + (versioned ? 4 : 0), parent.end);
  return boxes.flatMap((box) => {
    const { type, start, end } = box;
    if (CONTAINERS.includes(type) && depth < MAX_DEPTH)
      return search(video, box, type === 'ilst' ? locationKeys(video, boxes) : [], depth + 1);
    if (MEDIA_BOXES.includes(type) || type === 'keys') return [];
    const found =
      type === 'stsd'
        ? TELEMETRY.test(video.toString('latin1', start, end))
        : LOCATION_BOXES.includes(type) ||
          keys.includes(Buffer.from(type, 'latin1').readUInt32BE()) ||
          bytesHoldLocation(video.subarray(start, end));
    return found ? [box] : [];
  });
}

/** Undefined if the video is damaged. */
function locationBoxes(video: Buffer): Box[] | undefined {
  return unlessDamaged(() => search(video, { type: '', start: 0, end: video.length }, [], 0));
}

/** Damage, or a program that wrote the index anew, may leave a position outside every box. */
function hasStrayPosition(video: Buffer): boolean {
  return occurrences(video, '\xa9xyz').some((at) =>
    spellsCoordinates(video.toString('latin1', at, at + 48)),
  );
}

export function videoHoldsLocation(video: Buffer): boolean {
  const boxes = locationBoxes(video);
  return boxes ? boxes.length > 0 || hasStrayPosition(video) : bytesHoldLocation(video);
}

/** Turns the location into free space, so that no offset changes. False if that is not enough. */
export function blankVideoLocation(video: Buffer): boolean {
  const boxes = locationBoxes(video);
  if (!boxes) return !bytesHoldLocation(video);
  for (const { type, start, end } of boxes) {
    if (type === 'stsd') return false;
    video.fill(0, start, end).write('free', video.lastIndexOf(type, start - 4, 'latin1'));
  }
  return !hasStrayPosition(video);
}
