import { clamp } from '@shared/base/geometry/rect';
import type { FileResult } from '@shared/files/batch/report';

type Sized = Pick<FileResult, 'bytesBefore'>;

/** Files of about one size, and the one that is made to stand for them. */
export interface Band<File extends Sized = Sized> {
  readonly files: readonly File[];
  readonly sample: File;
}

const BANDS = 5;
/** Sources that are nearer in size than this, in logarithms, say nothing of what size does. */
const LEAST_SPREAD = 0.01;

export function bandsOf<File extends Sized>(files: readonly File[]): Band<File>[] {
  const sorted = files.toSorted((a, b) => a.bytesBefore - b.bytesBefore);
  const count = Math.min(BANDS, sorted.length);
  const edge = (band: number): number => Math.round((band * sorted.length) / count);
  return Array.from({ length: count }, (_, band) => sorted.slice(edge(band), edge(band + 1))).map(
    (own) => ({ files: own, sample: own[own.length >> 1] as File }),
  );
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/**
 * The size of all outputs, from those of each band's sample. Outputs grow with their sources when
 * they are only converted, and hardly at all when they have one size, so the samples say which.
 */
export function totalOf(made: readonly (Band & { readonly bytes: number })[]): number {
  const logOf = (bytes: number): number => Math.log(Math.max(1, bytes));
  const points = made.map(({ sample, bytes }) => ({
    x: logOf(sample.bytesBefore),
    y: logOf(bytes),
  }));
  const middle = mean(points.map(({ x }) => x));
  const spread = mean(points.map(({ x }) => (x - middle) ** 2));
  const slope = mean(points.map(({ x, y }) => (x - middle) * y)) / spread;
  const power = spread > LEAST_SPREAD ? clamp(slope, 0, 1) : 0.5;
  return made
    .flatMap(({ files, sample, bytes }) =>
      files.map(
        (file) => bytes * Math.exp(power * (logOf(file.bytesBefore) - logOf(sample.bytesBefore))),
      ),
    )
    .reduce((sum, bytes) => sum + bytes, 0);
}
