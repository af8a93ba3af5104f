// As for a Bayer sensor, differences from green are judged across and down, and the smoother counts
// for more. The filters that judge them are worked out from the pattern.

import evenedCode from '@shaders/raw/evened.wgsl?raw';
import colorsCode from '@shaders/raw/x-trans-colors.wgsl?raw';
import differencesCode from '@shaders/raw/x-trans-differences.wgsl?raw';
import roughnessCode from '@shaders/raw/x-trans-roughness.wgsl?raw';
import sitesCode from '@shaders/raw/x-trans-sites.wgsl?raw';
import spreadCode from '@shaders/raw/x-trans-spread.wgsl?raw';
import weightedCode from '@shaders/raw/x-trans-weighted.wgsl?raw';
import type { Rect } from '../../base/geometry/rect';
import type { Kernel } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import type { Sensor, SitePattern } from '../../pixels/sensor';
import { around, blocksOf } from './blocks';
import { lineFilter } from './line-filter';
import { sitesKernel, storedInput, upright } from './sites';

const PERIOD = 6;
const REACH = 5;
const ROUGHNESS_SPREAD = 2;
const DIFFERENCE_SPREAD = 1;
/** How far all the passes together read. */
const RIM = REACH + 1 + ROUGHNESS_SPREAD + DIFFERENCE_SPREAD;

export function isXTrans({ pattern, colorCount }: Sensor): boolean {
  return colorCount === 3 && pattern?.width === PERIOD && pattern.height === PERIOD;
}

/** For each site of the pattern and each step from it: red and blue across, red and blue down. */
function filtersOf({ colors }: SitePattern): Float32Array {
  const steps = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH + PERIOD);
  const colorAt = (x: number, y: number): number =>
    colors[(y % PERIOD) * PERIOD + (x % PERIOD)] ?? 1;
  const weights = colors.flatMap((_, site) => {
    const [x, y] = [site % PERIOD, Math.floor(site / PERIOD)];
    const lines = [steps.map((dx) => colorAt(x + dx, y)), steps.map((dy) => colorAt(x, y + dy))];
    const filters = lines.flatMap((line) => [lineFilter(line, 0), lineFilter(line, 2)]);
    return steps.flatMap((__, tap) => filters.map((filter) => filter[tap] ?? 0));
  });
  return Float32Array.from(weights);
}

const knownFilters = new Map<string, Float32Array>();

function spread(picture: Picture, reach: 1 | 2): Picture {
  const along = (source: Picture, across: number, down: number): Picture =>
    pass({
      kernel: { code: spreadCode, constants: { HORIZONTAL: across > 0, REACH: reach } },
      inputs: { source: around(source, across, down, 2 * reach + 1) },
      result: 'intermediate',
    });
  return along(along(picture, reach, 0), 0, reach);
}

/** The camera's colours at full size, upright. */
export function demosaicXTrans(stored: Picture, sensor: Sensor, pattern: SitePattern): Picture {
  const weights = knownFilters.get(pattern.colors.join('')) ?? filtersOf(pattern);
  knownFilters.set(pattern.colors.join(''), weights);
  const evened: Kernel = { code: evenedCode, params: { gains: sensor.asShot } };
  const result = 'intermediate';
  const blocks = blocksOf(sensor.area, RIM);
  const sites = withStorage(
    pass({
      kernel: [{ code: sitesCode }, sitesKernel(sensor), blocks.kernel, evened],
      inputs: { stored: storedInput(stored, sensor, 1, blocks.outOf) },
      size: blocks.size,
      result,
    }),
    'cached',
  );
  const differences = withStorage(
    pass({
      kernel: { code: differencesCode, constants: { REACH }, tables: { weights } },
      inputs: { sites: around(sites, REACH, REACH, 4 * REACH + 2) },
      result,
    }),
    'cached',
  );
  const roughness = pass({
    kernel: { code: roughnessCode },
    inputs: { differences: around(differences, 1, 1, 4) },
    result,
  });
  const weighted = pass({
    kernel: { code: weightedCode },
    inputs: { differences, roughness: spread(roughness, ROUGHNESS_SPREAD) },
    result,
  });

  const { size, kernel, sitesOf } = upright(sensor, 0, { x: 0, y: 0 });
  const needs = (rect: Rect): Rect[] => blocks.into(sitesOf(rect));
  return pass({
    kernel: [{ code: colorsCode }, kernel, blocks.kernel, evened],
    inputs: {
      sites: { picture: sites, needs },
      differences: { picture: spread(weighted, DIFFERENCE_SPREAD), needs },
    },
    size,
    result,
  });
}
