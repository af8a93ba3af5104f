// The corrections that a DNG asks for, as chapter 7 of its specification lays them out.

import { clamp } from '@shared/base/geometry/rect';
import { PERFECT_LENS, type LensProfile, type Polynomial } from '@shared/pixels/lens-profile';
import type { Sensor, Shading } from '@shared/pixels/sensor';
import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { damaged, unlessDamaged } from '../common/bytes/decode-error';
import { fieldOf, type Directory } from '../common/directories/fields';

/** Those for after the black is taken off, and after the colours are put together. */
const LISTS = [51009, 51022];
const OPCODE = { warpRectilinear: 1, fixVignetteRadial: 3, gainMap: 9 } as const;
const MAX_OPCODES = 64;
const SHADING_POINTS = 33;
const MAX_GAIN = 64;

interface Opcode {
  readonly id: number;
  readonly data: ByteSource;
}

const whole = (data: ByteSource, at: number): number => data.read(at, 4).readUInt32BE();

function reals(data: ByteSource, at: number, count: number): number[] {
  const bytes = data.read(at, count * 8);
  const values = Array.from({ length: count }, (_, index) => bytes.readDoubleBE(index * 8));
  if (!values.every(Number.isFinite)) throw damaged('a correction is not a number');
  return values;
}

function listed(list: ByteSource): Opcode[] {
  const opcodes: Opcode[] = [];
  for (let at = 4; opcodes.length < Math.min(whole(list, 0), MAX_OPCODES);) {
    const length = whole(list, at + 12);
    opcodes.push({ id: whole(list, at), data: memoryBytes(list.read(at + 16, length)) });
    at += 16 + length;
  }
  return opcodes;
}

function opcodesIn(directory: Directory | undefined, wanted: number): ByteSource[] {
  return LISTS.flatMap((tag) => fieldOf(directory, tag) ?? [])
    .flatMap(({ bytes }) => unlessDamaged(() => listed(memoryBytes(bytes))) ?? [])
    .flatMap(({ id, data }) => (id === wanted ? data : []));
}

function ofSquare(terms: readonly number[]): Polynomial {
  return terms.flatMap((term, index) => (index === 0 ? term : [0, term]));
}

/** Its radial part, about the middle of the picture. */
export function embeddedLens(directory: Directory | undefined): LensProfile | undefined {
  const [warp] = opcodesIn(directory, OPCODE.warpRectilinear);
  const [vignette] = opcodesIn(directory, OPCODE.fixVignetteRadial);
  // A file with a gain map has had its say, and other data would brighten its corners twice.
  if (!warp && !vignette && opcodesIn(directory, OPCODE.gainMap).length === 0) return undefined;
  const landing = (plane: number): Polynomial =>
    warp ? ofSquare(reals(warp, 4 + (plane < whole(warp, 0) ? plane : 0) * 48, 4)) : [1];
  return unlessDamaged(() => ({
    ...PERFECT_LENS,
    landing: [landing(0), landing(1), landing(2)],
    gain: ofSquare([1, ...(vignette ? reals(vignette, 0, 5) : [])]),
  }));
}

interface GainMap {
  /** The share of the colour's sites that it is for. */
  share(color: number): number;
  /** Positions run from 0 to 1. */
  gain(x: number, y: number, color: number): number;
}

function gainMapOf(data: ByteSource, { pattern }: Pick<Sensor, 'pattern'>): GainMap {
  const numbers = Array.from({ length: 10 }, (_, index) => whole(data, index * 4));
  const [top = 0, left = 0, , , plane = 0, planes = 0, rowPitch = 0, columnPitch = 0] = numbers;
  const [rows = 0, columns = 0] = numbers.slice(8);
  const [rowSpacing = 0, columnSpacing = 0, firstRow = 0, firstColumn = 0] = reals(data, 40, 4);
  const mapPlanes = whole(data, 72);
  if (rows * columns * mapPlanes * rowPitch * columnPitch === 0) throw damaged('a map is empty');
  const gains = data.read(76, rows * columns * mapPlanes * 4);
  const covers = (index: number, width: number): boolean =>
    ((index % width) - left) % columnPitch === 0 &&
    (Math.floor(index / width) - top) % rowPitch === 0;
  return {
    share(color) {
      if (!pattern || plane + planes > 1) return Number(color >= plane && color < plane + planes);
      const own = pattern.colors.flatMap((one, index) => (one === color ? index : []));
      return own.filter((index) => covers(index, pattern.width)).length / (own.length || 1);
    },
    gain(x, y, color) {
      const across = clamp((x - firstColumn) / columnSpacing || 0, 0, columns - 1);
      const down = clamp((y - firstRow) / rowSpacing || 0, 0, rows - 1);
      const own = clamp(color - plane, 0, mapPlanes - 1);
      const at = (column: number, row: number): number =>
        gains.readFloatBE(((row * columns + column) * mapPlanes + own) * 4);
      const along = (row: number): number =>
        at(Math.floor(across), row) * (1 - (across % 1)) +
        at(Math.ceil(across), row) * (across % 1);
      return along(Math.floor(down)) * (1 - (down % 1)) + along(Math.ceil(down)) * (down % 1);
    },
  };
}

/** All of a phone's or a drone's gain maps as one. */
export function embeddedShading(
  directory: Directory | undefined,
  sensor: Pick<Sensor, 'pattern'>,
): Shading | undefined {
  const maps = opcodesIn(directory, OPCODE.gainMap).flatMap(
    (data) => unlessDamaged(() => gainMapOf(data, sensor)) ?? [],
  );
  if (maps.length === 0) return undefined;
  const gains = Array.from({ length: SHADING_POINTS ** 2 * 3 }, (_, index) => {
    const [point, color] = [Math.floor(index / 3), index % 3];
    const x = (point % SHADING_POINTS) / (SHADING_POINTS - 1);
    const y = Math.floor(point / SHADING_POINTS) / (SHADING_POINTS - 1);
    const gain = maps.reduce((all, map) => all * map.gain(x, y, color) ** map.share(color), 1);
    return clamp(gain || 1, 0, MAX_GAIN);
  });
  return { width: SHADING_POINTS, height: SHADING_POINTS, gains };
}
