import type { ShaderShape } from './shader-source';

const MEBIBYTE = 1 << 20;

/** For another try after the GPU has failed twice. */
export const SMALL_BUDGET = 96 * MEBIBYTE;

export interface EngineSettings extends ShaderShape {
  /** Bytes of GPU memory for tiles. */
  readonly budget: number;
  /** Off, every pass gets its own dispatch. The result is the same. */
  readonly fuse: boolean;
  /** Pixels times cost between two chances to cancel, and for others to use the GPU. */
  readonly sliceWork: number;
  /** The pixels that a sink takes in one turn. */
  readonly turnPixels: number;
}

export type EngineOptions = Partial<EngineSettings>;

const COMMON = { tileSize: 256, fuse: true };

const HARDWARE: EngineSettings = {
  ...COMMON,
  software: false,
  budget: 768 * MEBIBYTE,
  sliceWork: 2 ** 31,
  turnPixels: 2 ** 26,
};

const SOFTWARE: EngineSettings = {
  ...COMMON,
  software: true,
  budget: 256 * MEBIBYTE,
  sliceWork: 2 ** 23,
  turnPixels: 2 ** 20,
};

export function engineSettings(chosen: EngineOptions): EngineSettings {
  const settings = { ...(chosen.software ? SOFTWARE : HARDWARE), ...chosen };
  if (settings.tileSize < 4 || !Number.isInteger(Math.log2(settings.tileSize))) {
    throw new RangeError('The tile size must be a power of two, 4 or more.');
  }
  return settings;
}

/** Running totals, for tests, benchmarks and diagnostics. */
export interface EngineCounts {
  dispatches: number;
  tilesComputed: number;
  tilesUploaded: number;
  tilesReadBack: number;
}
