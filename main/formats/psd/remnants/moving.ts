import { chain, translation } from '@shared/base/geometry/affine';
import type { Matrix3 } from '@shared/base/geometry/matrix';
import { scaling } from '@shared/base/geometry/projection';
import type { Point, Size } from '@shared/base/geometry/rect';
import { movePathRecords } from '../../common/metadata/photoshop-resources';
import type { Block, LayerRecord } from './records';

/** A move by whole pixels, from one canvas to another. */
export interface Move extends Point {
  readonly from: Size;
  readonly to: Size;
}

const SECOND_MASK = -3;
const SECOND_MASK_AT = 20;
const TEXT_ORIGIN_AT = 34;
const CORNER_LISTS = ['TrnfVlLs', 'nonAffineTransformVlLs'];

export function isStill({ x, y, from, to }: Move): boolean {
  return x === 0 && y === 0 && from.width === to.width && from.height === to.height;
}

/** Paths are stored in fractions of the canvas. */
function inFractions({ x, y, from, to }: Move): Matrix3 {
  return chain(
    scaling(from.width, from.height),
    translation(x, y),
    scaling(1 / to.width, 1 / to.height),
  );
}

function movedEdges(bytes: Buffer, starts: readonly number[], { x, y }: Point): Buffer {
  const moved = Buffer.from(bytes);
  for (const start of starts) {
    [y, x, y, x].forEach((by, edge) =>
      moved.writeInt32BE(moved.readInt32BE(start + edge * 4) + by, start + edge * 4),
    );
  }
  return moved;
}

function movedBlock({ key, data: given }: Block, move: Move): Block[] {
  // What a shape was drawn as. Its path is enough.
  if (key === 'vogk') return [];
  const data = Buffer.from(given);
  const movePoints = (start: number, count: number, stride: number): void => {
    for (let index = 0; index < count * 2; index++) {
      const at = start + index * stride;
      data.writeDoubleBE(data.readDoubleBE(at) + (index % 2 ? move.y : move.x), at);
    }
  };
  if (key === 'TySh' || key === 'tySh') movePoints(TEXT_ORIGIN_AT, 1, 8);
  // What patterns that are linked to the layer count from.
  if (key === 'fxrp' && data.length >= 16) movePoints(0, 1, 8);
  if (key === 'vmsk' || key === 'vsms') movePathRecords(data.subarray(8), inFractions(move));
  // After its type, version, name and four numbers.
  if (key === 'PlLd' || key === 'plLd') movePoints(25 + data.readUInt8(8), 4, 8);
  for (const list of key === 'SoLd' || key === 'SoLE' ? CORNER_LISTS : []) {
    const at = data.indexOf(list);
    // The list has a count, and each number a type.
    if (at >= 0) movePoints(at + list.length + 8, 4, 12);
  }
  return [{ key, data }];
}

/** Takes the pixels, masks, text, paths and smart objects along. */
export function movedRecord(record: LayerRecord, move: Move): LayerRecord {
  if (isStill(move)) return record;
  const { bounds, mask, channels, blocks } = record;
  const masks = channels.some(({ id }) => id === SECOND_MASK) ? [0, SECOND_MASK_AT] : [0];
  return {
    ...record,
    bounds: movedEdges(bounds, [0], move),
    mask: movedEdges(mask, mask.length > 0 ? masks : [], move),
    blocks: blocks.flatMap((block) => movedBlock(block, move)),
  };
}
