import type { RawImageData, RawSensorData } from 'libraw-wasm';
import { area, contains, rectOf, sameSize, type Size } from '@shared/base/geometry/rect';
import type { Sensor, SensorLayout, SitePattern } from '@shared/pixels/sensor';
import { damaged, truncated } from '../common/bytes/decode-error';
import { isDiagonal } from './layout';
import type { Facts, HiddenFacts, RawFile } from './libraw';

/** A sensor's readings, as the GPU takes them. */
export interface Readings extends SensorLayout, Pick<Sensor, 'stored' | 'pattern' | 'white'> {
  readonly data: Uint16Array;
}

export interface Unpacked {
  readonly readings: Readings;
  readonly facts: Facts;
  /** Whether a few readings could not be decoded. */
  readonly flawed: boolean;
}

const X_TRANS = 9;
const LEAST_BAYER = 1000;
/** Sound files of some cameras end with a few readings that are out of range. */
const MOST_ERRORS = 100;

function leastCommonMultiple(a: number, b: number): number {
  let multiple = a;
  while (multiple % b !== 0) multiple += a;
  return multiple;
}

function patternOf(facts: Facts, { xTrans, blacks }: HiddenFacts): SitePattern {
  const { filters = 0, colors: colorCount = 3, color_data: color } = facts;
  const filterAt = (x: number, y: number): number =>
    filters === X_TRANS
      ? (xTrans[(y % 6) * 6 + (x % 6)] ?? 0)
      : (filters >>> (((y & 7) * 2 + (x & 1)) * 2)) & 3;
  const twoRows = filters === (filters & 0xff) * 0x01010101;
  const period =
    filters === X_TRANS ? { across: 6, down: 6 } : { across: 2, down: twoRows ? 2 : 8 };
  const [rows = 0, columns = 0] = blacks.slice(4, 6);
  const repeats = rows > 0 && columns > 0 && rows * columns <= blacks.length - 6;
  const width = leastCommonMultiple(period.across, repeats ? columns : 1);
  const height = leastCommonMultiple(period.down, repeats ? rows : 1);
  const sites = Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const filter = filterAt(x, y);
    const ofSite = repeats ? blacks[6 + (y % rows) * columns + (x % columns)] : 0;
    return {
      // With three colours, the fourth filter is the second green.
      color: filter < colorCount ? filter : Math.min(1, colorCount - 1),
      black: color.black + (blacks[filter] ?? 0) + (ofSite ?? 0),
    };
  });
  const [colors, levels] = [sites.map((site) => site.color), sites.map((site) => site.black)];
  return { width, height, colors, blacks: levels };
}

/** A pixel is four sites of a row, so most sensors' readings go up just as they are. */
function inFours({ raw_width: width, raw_height: height, data }: RawSensorData): Uint16Array {
  if (width % 4 === 0) return data;
  const stride = Math.ceil(width / 4) * 4;
  const padded = new Uint16Array(stride * height);
  for (let y = 0; y < height; y++)
    padded.set(data.subarray(y * width, (y + 1) * width), y * stride);
  return padded;
}

function mosaic(
  sites: RawSensorData,
  layout: SensorLayout,
  { facts, hidden }: Described,
): Readings {
  const frame = { width: sites.raw_width, height: sites.raw_height };
  if (!contains(rectOf(frame), layout.area)) throw damaged('its picture is larger than its sensor');
  return {
    ...layout,
    stored: { width: Math.ceil(frame.width / 4), height: frame.height },
    pattern: patternOf(facts, hidden),
    white: facts.color_data.maximum,
    data: inFours(sites),
  };
}

function withFourColors({ colors, data, ...size }: RawImageData): Uint16Array {
  const spread = new Uint16Array(area(size) * 4);
  for (let from = 0, to = 0; to < spread.length; to += 4) {
    for (let color = 0; color < colors; color++) spread[to + color] = data[from++] ?? 0;
  }
  return spread;
}

function fullColor(image: RawImageData, layout: SensorLayout, white: number): Readings {
  const stored: Size = { width: image.width, height: image.height };
  // If it has another size, LibRaw has turned or stretched it.
  const own = sameSize(stored, layout.area) ? layout : { crop: rectOf(stored), aspect: 1 };
  return { ...layout, ...own, area: rectOf(stored), stored, white, data: withFourColors(image) };
}

/** The others need corrections that only LibRaw has the data for, or have a pattern that it hides. */
function isPlainMosaic(facts: Facts): boolean {
  const { filters = 0, colors, dng_version: dng, camera_make: make } = facts;
  if (isDiagonal(facts) || (!dng && /phase one|leaf|mamiya/i.test(make))) return false;
  return filters >= LEAST_BAYER || filters === X_TRANS || (filters === 0 && colors === 1);
}

/** What LibRaw says of a file, before or after it is unpacked. */
interface Described {
  readonly facts: Facts;
  readonly hidden: HiddenFacts;
}

export function describe(file: RawFile): Described {
  return { facts: file.facts(), hidden: file.hiddenFacts() };
}

/** For readings that needed no unpacking. Undefined if LibRaw took the file for something else. */
export function asUnpacked(
  data: Uint16Array,
  described: Described,
  layout: SensorLayout,
): Unpacked | undefined {
  const { facts } = described;
  if (!isPlainMosaic(facts) || facts.raw_width * facts.raw_height !== data.length) return undefined;
  return { facts, flawed: false, readings: mosaic({ ...facts, data }, layout, described) };
}

function checked(file: RawFile): Described & { flawed: boolean } {
  const described = describe(file);
  const { errors } = described.hidden;
  if (file.endedEarly()) throw truncated();
  if (errors > MOST_ERRORS) throw damaged('part of its sensor’s data cannot be decoded');
  return { ...described, flawed: errors > 0 };
}

/** Unpacking measures the black, and may correct the white and the size. */
export function unpack(file: RawFile, layoutOf: (facts: Facts) => SensorLayout): Unpacked {
  const before = file.facts();
  const sites = isPlainMosaic(before) ? file.rawImageData() : undefined;
  if (sites) {
    const { facts, hidden, flawed } = checked(file);
    return { facts, flawed, readings: mosaic(sites, layoutOf(facts), { facts, hidden }) };
  }
  // LibRaw takes off the white only what four colours' blacks have in common, even if there are three.
  const blacks = file.hiddenFacts().blacks.slice(0, 4);
  const black = Math.min(...blacks.slice(0, before.colors)) - Math.min(...blacks);
  const image = file.imageData();
  if (!image) throw damaged('it has no sensor data');
  const { facts, flawed } = checked(file);
  const white = facts.color_data.maximum - black;
  return { facts, flawed, readings: fullColor(image, layoutOf(before), white) };
}
