import type { Engine } from '../../engine/engine';
import { Hasher } from '../../base/hash';
import { sourcePicture, type Picture } from '../../engine/picture';
import { UserError } from '../../base/errors';
import { area, sameSize } from '../../base/geometry/rect';
import { memorySource } from '../../pixels/pixel-source';
import { BYTES_PER_PIXEL, type Samples } from '../../pixels/pixels';
import { overMatte } from '../passes/overlay';
import type { Slices } from '../plans/plan';
import { GREY_SLICES_PER_PLANE, type Volume } from './volume';

const TOP_LEVEL = 65_535;
/** The rest of the tile cache is for the picture that is made from the volume. */
const SHARE_OF_BUFFER = 0.75;

async function slicePictures(slices: Slices, first: Picture): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (let index = 0; index < slices.count; index++) {
    const picture = (await slices.plan(index)).at(0);
    if (!sameSize(picture, first)) {
      throw new UserError(
        'mismatch',
        `The slices of a stack must be of one size, but slice ${index + 1} is ` +
          `${picture.width} × ${picture.height} and another is ${first.width} × ${first.height}.`,
      );
    }
    pictures.push(overMatte(picture, [0, 0, 0, 1]));
  }
  return pictures;
}

function allocatePlanes({ device }: Engine, slice: Picture, planes: number): Uint16Array {
  const bytes = area(slice) * planes * BYTES_PER_PIXEL.u16;
  const limit = SHARE_OF_BUFFER * Math.min(device.limits.maxStorageBufferBindingSize, 2 ** 31);
  if (bytes <= limit) return new Uint16Array(bytes / 2);
  throw new UserError(
    'too-large',
    `The stack needs ${Math.ceil(bytes / 1e6)} MB on the GPU, which can hold ` +
      `${Math.floor(limit / 1e6)} MB of it. Crop or shrink it first.`,
  );
}

/** Copies a slice into one channel of a plane. False if the slice turns out to have colour. */
function packGrey(slice: Samples, plane: Uint16Array, channel: number): boolean {
  for (let start = 0; start < slice.length; start += 4) {
    const red = slice[start] ?? 0;
    if (red !== slice[start + 1] || red !== slice[start + 2]) return false;
    plane[start + channel] = red;
  }
  return true;
}

function widen(range: [number, number], slice: Samples): void {
  let [low, high] = range;
  for (let index = 0; index < slice.length; index++) {
    const level = slice[index] ?? 0;
    if (index % 4 === 3) continue;
    if (level < low) low = level;
    if (level > high) high = level;
  }
  range[0] = low;
  range[1] = high;
}

/** Evaluates every slice, and lays them out as one volume. `first` is any one of them. */
export async function gatherSlices(
  engine: Engine,
  slices: Slices,
  first: Picture,
  signal: AbortSignal | undefined,
): Promise<Volume> {
  const pictures = await slicePictures(slices, first);
  const { width, height, space } = first;
  const id = pictures.reduce((hasher, { key }) => hasher.text(key), new Hasher()).digest();

  const gather = async (grey: boolean): Promise<Volume> => {
    const perPlane = grey ? GREY_SLICES_PER_PLANE : 1;
    const planeCount = Math.ceil(pictures.length / perPlane);
    const data = allocatePlanes(engine, first, planeCount);
    const range: [number, number] = [TOP_LEVEL, 0];
    for (const [index, picture] of pictures.entries()) {
      const { data: slice } = await engine.read(picture, { format: 'u16', signal });
      const plane = data.subarray(Math.floor(index / perPlane) * slice.length);
      if (!grey) plane.set(slice);
      else if (!packGrey(slice, plane, index % perPlane)) return gather(false);
      widen(range, slice);
    }
    const pixels = { width, height: height * planeCount, format: 'u16', data } as const;
    return {
      extent: [width, height, pictures.length],
      grey,
      planes: sourcePicture(memorySource(`volume ${id}`, pixels, { space })),
      range: [range[0] / TOP_LEVEL, range[1] / TOP_LEVEL],
    };
  };
  return gather(true);
}
