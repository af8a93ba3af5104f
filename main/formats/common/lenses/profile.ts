import { existsSync, readFileSync } from 'node:fs';
import { product, type LensProfile, type Polynomial } from '@shared/pixels/lens-profile';
import type { SensorLayout } from '@shared/pixels/sensor';
import { lensDataFile } from '../../../system/runtime/locations';
import { childOf, numberOf, TAG, textOf } from '../directories/fields';
import { readExif } from '../metadata/exif';
import type { Metadata } from '../metadata/metadata';
import type { KnownLens, LensDatabase, Measurement } from './database';
import { findCamera, findLens } from './matching';

const FOCAL_LENGTH_ON_FILM = 41989;
/** Crop factors are rounded, and so are the focal lengths that they are worked out from. */
const SAME_SENSOR = 1.04;
const CROP_MODE = 1.2;
/** A zoom that was measured at one end says nothing of the other. */
const NEAR_FOCAL = 1.15;

let database: LensDatabase | undefined;

/** Between the two settings on either side of the one wanted, or else at the nearest. */
function interpolate(
  settings: readonly number[],
  wanted: number,
  termsAt: (setting: number) => Polynomial,
): Polynomial {
  const below = Math.max(...settings.filter((setting) => setting <= wanted));
  const above = Math.min(...settings.filter((setting) => setting >= wanted));
  if (below === above || above === Infinity) return termsAt(below);
  if (below === -Infinity) return termsAt(above);
  const share = Math.log(wanted / below) / Math.log(above / below);
  const [from, to] = [termsAt(below), termsAt(above)];
  return Array.from(
    { length: Math.max(from.length, to.length) },
    (_, power) => (from[power] ?? 0) * (1 - share) + (to[power] ?? 0) * share,
  );
}

function termsFor(
  all: readonly Measurement[],
  focal: number,
  aperture = 1,
): Polynomial | undefined {
  const focals = all.map((one) => one.focal);
  if (focal * NEAR_FOCAL < Math.min(...focals) || focal > Math.max(...focals) * NEAR_FOCAL) return;
  return interpolate(focals, focal, (length) => {
    const measured = all.filter((one) => one.focal === length);
    const apertures = measured.map((one) => one.aperture ?? 1);
    return interpolate(apertures, aperture, (at) => measured[apertures.indexOf(at)]?.terms ?? []);
  });
}

/** From Lensfun's data, if the photo's EXIF names a camera and a lens that are in it. */
export function knownLens({ exif }: Metadata, layout?: SensorLayout): LensProfile | undefined {
  const root = readExif(exif)?.root;
  const details = childOf(root, TAG.exif);
  const [make, model] = [textOf(root, TAG.make), textOf(root, TAG.model)];
  const focal = numberOf(details, TAG.focalLength);
  if (!make || !model || !focal || !existsSync(lensDataFile)) return undefined;
  database ??= JSON.parse(readFileSync(lensDataFile, 'utf8')) as LensDatabase;
  const camera = findCamera(database, make, model);
  if (!camera) return undefined;

  const stated = (numberOf(details, FOCAL_LENGTH_ON_FILM) ?? 0) / focal;
  const cut = layout
    ? Math.hypot(layout.area.width, layout.area.height) /
      Math.hypot(layout.crop.width, layout.crop.height)
    : 1;
  const crop = Math.max(camera.crop * cut, stated > CROP_MODE * camera.crop ? stated : 0);
  // What was measured on a smaller sensor does not reach the corners of this one.
  const entries = findLens(database, camera, textOf(details, TAG.lens))
    .filter((lens) => lens.crop <= crop * SAME_SENSOR)
    .sort((a, b) => b.crop - a.crop);
  if (entries.length === 0) return undefined;

  const aperture = numberOf(details, TAG.fNumber);
  const measured = (kind: (lens: KnownLens) => readonly Measurement[]): Polynomial =>
    entries
      .map((lens) =>
        termsFor(kind(lens), focal, aperture)?.map(
          (term, power) => term * (lens.crop / crop) ** power,
        ),
      )
      .find((terms) => terms) ?? [1];
  const green = measured((lens) => lens.distortion);
  const [red, blue] = [measured((lens) => lens.red), measured((lens) => lens.blue)];
  return {
    landing: [product(green, red), green, product(green, blue)],
    gain: [1],
    falloff: aperture ? measured((lens) => lens.falloff) : [1],
  };
}
