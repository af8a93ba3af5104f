import type { ColorLookupAdjustment } from 'ag-psd';
import { UserError } from '@shared/base/errors';
import type { Vector3 } from '@shared/base/geometry/matrix';
import { clamp } from '@shared/base/geometry/rect';
import { parseCube } from '@shared/operations/color/cube';
import { lut } from '@shared/operations/color/lut';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { D50_XYZ } from '@shared/pixels/color/chromaticity';
import { colorFromSpace, colorInSpace, labOf } from '@shared/pixels/color/css-color';
import { readIccLookup, type Stage } from '@shared/pixels/color/icc-lookup';
import { writeIccLink } from '@shared/pixels/color/icc-write';
import { labToLinearSrgb } from '@shared/pixels/color/lab';
import { encodeSrgb } from '@shared/pixels/color/transfer';
import { fromOnly, oneEdit, type Counterpart } from './counterpart';

const [USUAL_POINTS, LEAST_POINTS, MOST_POINTS] = [33, 17, 65];

const linearOfLab = labToLinearSrgb(D50_XYZ);

/** The colours that a cube has entries for, with red varying fastest. */
function lattice(points: number): Vector3[] {
  const along = (index: number): number => (Math.floor(index) % points) / (points - 1);
  return Array.from({ length: points ** 3 }, (_, index) => [
    along(index),
    along(index / points),
    along(index / points ** 2),
  ]);
}

function cubeFile(points: number, entries: readonly Vector3[]): Buffer {
  const lines = entries.map((entry) =>
    entry.map((value) => clamp(value || 0, 0, 1).toFixed(5)).join(' '),
  );
  return Buffer.from([`LUT_3D_SIZE ${points}`, ...lines, ''].join('\n'));
}

function throughLab(map: Stage, space: ColorSpace): Stage {
  return (color) => {
    const [lightness, a, b] = labOf(colorFromSpace([...color, 1], space));
    const [l, u, v] = map([lightness / 100, (a + 128) / 255, (b + 128) / 255]);
    const [red, green, blue] = linearOfLab([l * 100, u * 255 - 128, v * 255 - 128]);
    const shown = colorInSpace([encodeSrgb(red), encodeSrgb(green), encodeSrgb(blue), 1], space);
    return [shown[0], shown[1], shown[2]];
  };
}

/** Photoshop draws from the profile, whatever file that was made of. */
function cubeOfProfile(profile: Uint8Array, space: ColorSpace): Buffer | undefined {
  const lookup = readIccLookup(profile);
  if (!lookup) return undefined;
  const isRgb = lookup.space === 'rgb';
  const isFine = isRgb && lookup.points >= LEAST_POINTS && lookup.points <= MOST_POINTS;
  const points = isFine ? lookup.points : USUAL_POINTS;
  return cubeFile(points, lattice(points).map(isRgb ? lookup.map : throughLab(lookup.map, space)));
}

function ownCube({ lutFormat, lut3DFileData }: ColorLookupAdjustment): Uint8Array | undefined {
  if (lutFormat !== 'cube' || !lut3DFileData) return undefined;
  try {
    parseCube('', lut3DFileData);
    return lut3DFileData;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Photoshop may give the whole path. */
function cubeName(name: string | undefined): string {
  const stem = name?.replace(/^.*[/\\]|\.\w{1,4}$/gs, '').slice(0, 100);
  return `${stem || 'Colour lookup'}.cube`;
}

export const colorLookupLayer: Counterpart<ColorLookupAdjustment> = {
  async read(given, reading) {
    const { profile, lut3DFileData, name } = given;
    // No look has been chosen yet.
    if (!profile?.length && !lut3DFileData?.length) return { edits: [] };
    const cube = (profile && cubeOfProfile(profile, reading.space)) ?? ownCube(given);
    return cube && oneEdit(lut, { file: await reading.addFile(cubeName(name), cube) });
  },
  write: fromOnly(lut, async ({ file }, { resultsOf, nameOf }) => {
    const [name, points] = [cubeName(nameOf(String(file))), USUAL_POINTS];
    const entries = await resultsOf(lattice(points));
    const blueFastest = lattice(points).flatMap(([blue, green, red]) => {
      const index = [red, green, blue].reduceRight(
        (sum, value) => sum * points + value * (points - 1),
        0,
      );
      return entries[Math.round(index)] ?? [];
    });
    return {
      type: 'color lookup',
      ...{ lookupType: '3dlut', name, dither: false },
      profile: writeIccLink(name, points, blueFastest),
      ...{ lutFormat: 'cube', dataOrder: 'rgb', tableOrder: 'bgr' },
      lut3DFileData: cubeFile(points, entries),
      lut3DFileName: name,
    };
  }),
};
