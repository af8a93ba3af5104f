import { invert, type Matrix3 } from '@shared/base/geometry/matrix';
import { chain, isWholeMove, translation } from '@shared/base/geometry/affine';
import { fieldOf, numbersOf, type Directory, type Field } from '../directories/fields';
import { GEOTIFF_TAGS } from './exif';

const [SCALE, TIE_POINTS, MATRIX, KEYS] = [33550, 33922, 34264, 34735];
/** The keys and their values name the map, wherever the pixels lie on it. */
const MAP_TAGS = [KEYS, 34736, 34737];
const DOUBLE = 12;
const [RASTER_TYPE_KEY, PIXEL_IS_POINT] = [1025, 2];

function doublesOf(directory: Directory, tag: number): number[] {
  const field = fieldOf(directory, tag);
  const length = field?.type === DOUBLE ? field.bytes.length / 8 : 0;
  return Array.from({ length }, (_, index) => field?.bytes.readDoubleLE(index * 8) ?? 0);
}

function doubles(...values: number[]): Field {
  const bytes = Buffer.alloc(values.length * 8);
  values.forEach((value, index) => bytes.writeDoubleLE(value, index * 8));
  return { type: DOUBLE, bytes };
}

function pixelsToMap(directory: Directory): Matrix3 | undefined {
  const [matrix, ties] = [doublesOf(directory, MATRIX), doublesOf(directory, TIE_POINTS)];
  const [xx = 0, xy = 0, , x0 = 0, yx = 0, yy = 0, , y0 = 0] = matrix;
  if (matrix.length === 16)
    return [
      [xx, xy, x0],
      [yx, yy, y0],
      [0, 0, 1],
    ];
  const [[across, down], [column = 0, row = 0, , x = 0, y = 0]] = [
    doublesOf(directory, SCALE),
    ties,
  ];
  if (!across || !down || ties.length !== 6) return undefined;
  return [
    [across, 0, x - column * across],
    [0, -down, y + row * down],
    [0, 0, 1],
  ];
}

export function isGeoTiff(directory: Directory): boolean {
  return GEOTIFF_TAGS.some((tag) => directory.has(tag));
}

/** Keeps each pixel at its place on the map. Where that cannot be done, the map is left out. */
export function moveGeoTiff(directory: Directory, mapping: Matrix3 | undefined): Directory {
  if (!isGeoTiff(directory) || (mapping && isWholeMove(mapping))) return directory;
  const without = (tags: readonly number[]): Directory =>
    new Map([...directory].filter(([tag]) => !tags.includes(tag)));
  const toMap = pixelsToMap(directory);
  if (!mapping || !toMap) return without(GEOTIFF_TAGS);

  const keys = numbersOf(directory, KEYS);
  const fromMiddles = keys.some(
    (key, at) => at % 4 === 0 && key === RASTER_TYPE_KEY && keys[at + 3] === PIXEL_IS_POINT,
  );
  const half = fromMiddles ? 0.5 : 0;
  const [[xx, xy, x], [yx, yy, y]] = chain(
    translation(half, half),
    invert(mapping),
    translation(-half, -half),
    toMap,
  );
  const moved = without(GEOTIFF_TAGS.filter((tag) => !MAP_TAGS.includes(tag)));
  // More programs understand a scale, which can only say that north is up.
  if (xy === 0 && yx === 0 && xx > 0 && yy < 0) {
    const [, , height = 0] = doublesOf(directory, SCALE);
    return moved.set(SCALE, doubles(xx, -yy, height)).set(TIE_POINTS, doubles(0, 0, 0, x, y, 0));
  }
  return moved.set(MATRIX, doubles(xx, xy, 0, x, yx, yy, 0, y, 0, 0, 0, 0, 0, 0, 0, 1));
}
