import { clamp } from '../base/geometry/rect';
import type { ShaderShape } from './shader-source';

const MEBIBYTE = 2 ** 20;
const USUAL_SYSTEM_MEMORY = 8192 * MEBIBYTE;

export interface EngineSettings extends ShaderShape {
  /** Bytes of GPU memory for tiles. */
  readonly budget: number;
  /** Off, every pass gets its own dispatch. The result is the same. */
  readonly fuse: boolean;
  /** Pixels times cost that one dispatch may do before its shader has been timed. */
  readonly sliceWork: number;
  /** A shader that proves quick gets dispatches of up to this long. */
  readonly sliceMilliseconds: number;
  /** With fewer pixels a dispatch would leave most of the GPU idle, however costly they are. */
  readonly minSlicePixels: number;
  /** The pixels that a sink takes in one turn. */
  readonly turnPixels: number;
  /** Pictures of at least so many pixels are compressed and decompressed on the GPU, where they can be. */
  readonly codecPixels: number;
}

export interface EngineOptions extends Partial<EngineSettings> {
  /** The computer's memory in bytes, from which the budget is worked out. */
  readonly systemMemory?: number | undefined;
  /** How many engines have just failed at this work. Each makes the next more careful. */
  readonly failures?: number | undefined;
  /** Several processes use the GPU, so each takes a part of the budget. */
  readonly sharesGpu?: boolean | undefined;
}

type Adapter = Pick<GPUAdapterInfo, 'vendor' | 'architecture'>;

/** Each of these generations has cards with 2 GB or less. */
const OLDER_NVIDIA = /fermi|kepler|maxwell|pascal|turing/;
const INTEL_CARD = /hpg?$/;

/** WebGPU tells neither a GPU's memory nor whether it is the computer's own, but its family is a guide. */
function hardwareSettings(
  { vendor, architecture }: Adapter,
  systemMemory: number,
): Pick<EngineSettings, 'budget' | 'sliceWork'> {
  const share = (part: number, least: number, most: number): number =>
    clamp(Math.round((systemMemory * part) / MEBIBYTE), least, most) * MEBIBYTE;
  const isLargeCard =
    vendor === 'nvidia'
      ? !OLDER_NVIDIA.test(architecture)
      : vendor === 'intel' && INTEL_CARD.test(architecture);
  if (isLargeCard) return { budget: share(1 / 8, 512, 2048), sliceWork: 2 ** 29 };
  // An integrated GPU takes its memory from everything else, and AMD's have the names of its cards.
  const most = vendor === 'apple' ? 2048 : 768;
  return { budget: share(1 / 16, 256, most), sliceWork: 2 ** 25 };
}

const COMMON = { tileSize: 256, fuse: true, sliceMilliseconds: 100, minSlicePixels: 4096 };
const SOFTWARE = {
  budget: 256 * MEBIBYTE,
  sliceWork: 2 ** 23,
  turnPixels: 2 ** 20,
  codecPixels: Infinity,
};
const HARDWARE = { turnPixels: 2 ** 26, codecPixels: 2 ** 19 };
/** The processes of a batch, unless the user asks for more. */
const MOST_SHARERS = 6;
const BUDGET_AFTER_TWO_FAILURES = 96 * MEBIBYTE;

function sharedBudget(whole: number): number {
  return Math.min(whole, Math.max(whole / MOST_SHARERS, 256 * MEBIBYTE));
}

/** A lost device does not say whether a dispatch took too long or memory ran out. */
function afterFailures(settings: EngineSettings, failures: number): EngineSettings {
  const steps = Math.min(failures, 2);
  return {
    ...settings,
    sliceWork: settings.sliceWork / 8 ** steps,
    sliceMilliseconds: settings.sliceMilliseconds / 3 ** steps,
    minSlicePixels: settings.minSlicePixels / 4 ** steps,
    budget: steps < 2 ? settings.budget : Math.min(settings.budget, BUDGET_AFTER_TWO_FAILURES),
  };
}

export function engineSettings(
  adapter: Adapter,
  { systemMemory = USUAL_SYSTEM_MEMORY, failures = 0, sharesGpu, ...chosen }: EngineOptions,
): EngineSettings {
  const usual = chosen.software
    ? SOFTWARE
    : { ...hardwareSettings(adapter, systemMemory), ...HARDWARE };
  const settings = { ...COMMON, ...usual, software: false, ...chosen };
  if (sharesGpu) settings.budget = sharedBudget(settings.budget);
  if (settings.tileSize < 4 || !Number.isInteger(Math.log2(settings.tileSize))) {
    throw new RangeError('The tile size must be a power of two, 4 or more.');
  }
  return afterFailures(settings, failures);
}

/** Running totals, for tests, benchmarks and diagnostics. */
export interface EngineCounts {
  dispatches: number;
  tilesComputed: number;
  tilesUploaded: number;
  tilesReadBack: number;
}
