import { FORMATS } from './table';
import type { CameraData, ImageInfo } from './image-info';
import { formatBytes } from '../../base/strings/quantities';

/** A label and its value. */
export type Fact = readonly [string, string];

const COLOR_MODELS = { rgb: 'RGB', grey: 'grey', cmyk: 'CMYK', lab: 'Lab' } as const;

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}

/** Many models begin with their maker's name. */
export function cameraName({ make = '', model = '' }: CameraData): string {
  const [brand = ''] = make.toLowerCase().split(' ');
  return (model.toLowerCase().startsWith(brand) ? model : `${make} ${model}`).trim();
}

function exposure({ exposureTime, fNumber, iso, focalLength }: CameraData): string {
  const seconds = (time: number): string =>
    time < 0.3 ? `1/${Math.round(1 / time)}` : `${rounded(time)}`;
  return [
    exposureTime && `${seconds(exposureTime)} s`,
    fNumber && `f/${rounded(fNumber)}`,
    iso && `ISO ${iso}`,
    focalLength && `${rounded(focalLength)} mm`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function shotFacts({ camera, dateTaken }: Pick<ImageInfo, 'camera' | 'dateTaken'>): Fact[] {
  const facts: Fact[] = [
    ['Camera', camera ? cameraName(camera) : ''],
    ['Lens', camera?.lens ?? ''],
    ['Exposure', camera ? exposure(camera) : ''],
    ['Taken', dateTaken?.replace('T', ' ') ?? ''],
  ];
  return facts.filter(([, value]) => value !== '');
}

/** What the info panel says of a file. What the file does not record is left out. */
export function fileFacts(info: ImageInfo): Fact[] {
  const { format, colorModel, bytes, resolution, hasLocation } = info;
  const densities = resolution ? new Set([resolution.x, resolution.y].map(rounded)) : undefined;
  const facts: Fact[] = [
    ['Source', `${FORMATS[format].title}, ${COLOR_MODELS[colorModel]}, ${formatBytes(bytes)}`],
    ['Resolution', densities ? `${[...densities].join(' × ')} ppi` : ''],
    ...shotFacts(info),
    ['Location', hasLocation ? 'Recorded in the file' : ''],
  ];
  return facts.filter(([, value]) => value !== '');
}
