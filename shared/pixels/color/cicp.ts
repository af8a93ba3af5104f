import { matrixOfPrimaries, type Chromaticity, type Primaries } from './chromaticity';
import { DISPLAY_P3, gammaTransfer, sampledTransfer, SRGB } from './color-space';
import type { ColorSpace, Transfer } from './color-space';
import { REC_2020, spaceOf, withTransfer } from './named-spaces';

/** Colour given by the code points of ITU-T H.273, as AVIF, HEIC and PNG may give it. */
export interface CodePoints {
  readonly primaries: number;
  readonly transfer: number;
}

interface CodedColor {
  readonly name: string;
  readonly space: ColorSpace;
  /** For HDR: from a stored value to light in `space`, where diffuse white is 1. */
  readonly toLight?: (encoded: number) => number;
}

const D65: Chromaticity = [0.3127, 0.329];
const ILLUMINANT_C: Chromaticity = [0.31, 0.316];

function withPrimaries(name: string, ...primaries: Primaries): () => ColorSpace {
  return () => spaceOf(name, SRGB.transfer, matrixOfPrimaries(primaries) ?? SRGB.toXyz);
}

const SMPTE_C = withPrimaries('SMPTE C', [0.63, 0.34], [0.31, 0.595], [0.155, 0.07], D65);
const PRIMARIES: Readonly<Record<number, () => ColorSpace>> = {
  1: () => SRGB,
  4: withPrimaries('NTSC 1953', [0.67, 0.33], [0.21, 0.71], [0.14, 0.08], ILLUMINANT_C),
  5: withPrimaries('PAL', [0.64, 0.33], [0.29, 0.6], [0.15, 0.06], D65),
  6: SMPTE_C,
  7: SMPTE_C,
  8: withPrimaries('Generic film', [0.681, 0.319], [0.243, 0.692], [0.145, 0.049], ILLUMINANT_C),
  9: () => REC_2020,
  10: withPrimaries('CIE XYZ', [1, 0], [0, 1], [0, 0], [1 / 3, 1 / 3]),
  11: withPrimaries('DCI-P3', [0.68, 0.32], [0.265, 0.69], [0.15, 0.06], [0.314, 0.351]),
  12: () => DISPLAY_P3,
  22: withPrimaries('EBU 3213', [0.63, 0.34], [0.295, 0.605], [0.155, 0.077], D65),
};

function cameraCurve(gain: number, slope: number, knee: number): Transfer {
  const [a, b] = [1 / gain, 1 - 1 / gain];
  return { ...gammaTransfer(1 / 0.45), a, b, c: 1 / slope, d: slope * knee };
}

function logarithmic(decades: number): Transfer {
  return sampledTransfer((encoded) => (encoded > 0 ? 10 ** (decades * (encoded - 1)) : 0));
}

export const SRGB_CURVE_CODE = 13;
/** Between black and white these are one curve. */
export const TELEVISION_CURVE_CODES = [1, 6, 11, 12, 14, 15];

type NamedCurve = readonly [string, () => Transfer];

const TELEVISION: NamedCurve = ['Rec. 709', () => cameraCurve(1.0992968, 4.5, 0.018054)];
const CURVES: Readonly<Record<number, NamedCurve>> = {
  ...Object.fromEntries(TELEVISION_CURVE_CODES.map((code) => [code, TELEVISION])),
  4: ['gamma 2.2', () => gammaTransfer(2.2)],
  5: ['gamma 2.8', () => gammaTransfer(2.8)],
  7: ['SMPTE 240', () => cameraCurve(1.1115, 4, 0.0228)],
  8: ['linear', () => gammaTransfer(1)],
  9: ['log 100', () => logarithmic(2)],
  10: ['log 316', () => logarithmic(2.5)],
  17: ['SMPTE 428', () => ({ ...gammaTransfer(2.6), a: (52.37 / 48) ** (1 / 2.6) })],
};

/** ITU-R BT.2408 puts diffuse white at 203 cd/m² in PQ, and at three quarters of the HLG signal. */
const PQ_WHITE = 203 / 10_000;
const HLG_WHITE_SIGNAL = 0.75;

function perceptualQuantiser(encoded: number): number {
  const power = encoded ** (32 / 2523);
  return (Math.max(power - 107 / 128, 0) / (2413 / 128 - (2392 / 128) * power)) ** (8192 / 1305);
}

function hybridLogGamma(encoded: number): number {
  if (encoded <= 0.5) return encoded ** 2 / 3;
  return (Math.exp((encoded - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

const HDR_CURVES: Readonly<Record<number, readonly [string, (encoded: number) => number]>> = {
  16: ['PQ', (encoded) => perceptualQuantiser(encoded) / PQ_WHITE],
  18: ['HLG', (encoded) => hybridLogGamma(encoded) / hybridLogGamma(HLG_WHITE_SIGNAL)],
};

export function areKnownCodePoints({ primaries, transfer }: CodePoints): boolean {
  const knownCurve = transfer === SRGB_CURVE_CODE || transfer in CURVES || transfer in HDR_CURVES;
  return knownCurve && primaries in PRIMARIES;
}

/** What is unspecified is as in sRGB. */
export function colorOfCodePoints({ primaries, transfer }: CodePoints): CodedColor {
  const base = PRIMARIES[primaries]?.() ?? SRGB;
  const [curve, toLight] = HDR_CURVES[transfer] ?? [];
  if (toLight) {
    const space = withTransfer(base, gammaTransfer(1), 'linear');
    return { name: `${base.name} ${curve}`, space, toLight };
  }
  const named = CURVES[transfer];
  const space = named ? withTransfer(base, named[1](), named[0]) : base;
  return { name: space.name, space };
}
