import { UsageError, UserError } from '@shared/base/errors';
import { outputFormatOfPath, WRITABLE_EXTENSIONS } from '@shared/files/formats/formats';
import { area, sameSize, type Size } from '@shared/base/geometry/rect';
import type { Picture } from '@shared/engine/picture';
import { compare as comparePictures, differencePicture } from '@shared/imaging/statistics/compare';
import type { Comparison } from '@shared/imaging/statistics/compare';
import { counted } from '@shared/base/strings/quantities';
import { Planner } from '@shared/planning/planner';
import { realLocation } from '../../system/disk/paths';
import { exportImage } from '../../jobs/write';
import { FileResources } from '../../jobs/open/file-resources';
import { openInput, planInput, type Input } from '../../jobs/open/input';
import { makeFolderFor } from '../../system/disk/atomic-write';
import { openEngine } from '../../system/gpu/gpu-engine';
import { unlessHung } from '../../system/gpu/gpu-watchdog';
import { EXIT } from '../exit';
import { columns, print, printJson } from '../terminal';

const POSITIONS_LISTED = 10;

export interface CompareFlags {
  readonly json?: boolean;
  readonly tolerance?: string;
  readonly maxFraction?: string;
  readonly diff?: string;
}

type FrameComparison = Comparison & Size;

interface Report extends Comparison {
  readonly pixels: number;
  readonly fraction: number;
  readonly positions: readonly { x: number; y: number; frame?: number }[];
}

function readAmount(flag: string, text: string | undefined, most: number): number {
  const amount = text?.trim() === '' ? NaN : Number(text ?? 0);
  if (amount >= 0 && amount <= most) return amount;
  throw new UsageError(`${flag} must be a number from 0 to ${most}, not "${text}".`);
}

async function checkDiffPath(path: string, inputs: readonly string[]): Promise<void> {
  if (!outputFormatOfPath(path)) {
    throw new UsageError(
      `Cannot write ${path}: its extension must be one of ${WRITABLE_EXTENSIONS.join(', ')}.`,
      { subject: path },
    );
  }
  const [target, ...sources] = await Promise.all([path, ...inputs].map(realLocation));
  if (sources.some((source) => source === target)) {
    throw new UsageError(`--diff would replace ${path}, which is being compared.`, {
      subject: path,
    });
  }
}

/** Each frame counts by its pixels. */
function combine(frames: readonly FrameComparison[]): Report {
  const total = (of: (frame: FrameComparison) => number): number =>
    frames.reduce((sum, frame) => sum + of(frame), 0);
  const pixels = total(area);
  const differing = total((frame) => frame.differing);
  const positions = frames.flatMap((result, frame) =>
    result.positions.map((at) => (frames.length > 1 ? { ...at, frame } : at)),
  );
  return {
    largest: frames.reduce((most, { largest }) => Math.max(most, largest), 0),
    mean: total((frame) => frame.mean * area(frame)) / pixels,
    psnr: 10 * Math.log10(pixels / total((frame) => 10 ** (-frame.psnr / 10) * area(frame))),
    pixels,
    differing,
    fraction: differing / pixels,
    positions: positions.slice(0, POSITIONS_LISTED),
  };
}

function describe(report: Report, tolerance: number): string {
  if (report.largest === 0) return 'The pictures are identical.';
  const short = (value: number): number => Number(value.toPrecision(4));
  const places = report.positions.map(
    ({ x, y, frame }) => `(${x}, ${y})${frame === undefined ? '' : ` in frame ${frame}`}`,
  );
  const share = `${short(100 * report.fraction)}%`;
  return columns([
    ['Largest difference', `${short(report.largest)} of 255`],
    ['Mean difference', String(short(report.mean))],
    ['PSNR', `${report.psnr.toFixed(2)} dB`],
    [`Differ by more than ${tolerance}`, `${counted(report.differing, 'pixel')} (${share})`],
    ...(places.length > 0 ? [['First at', places.join(', ')] as const] : []),
  ]);
}

export async function compare(paths: [string, string], flags: CompareFlags): Promise<number> {
  const tolerance = readAmount('--tolerance', flags.tolerance, 255);
  const maxFraction = readAmount('--max-fraction', flags.maxFraction, 1);
  if (flags.diff !== undefined) await checkDiffPath(flags.diff, paths);
  const [a, b] = paths;
  const [first, second, engine] = await Promise.all([
    openInput(a, { ownEdits: false }),
    openInput(b, { ownEdits: false }),
    openEngine(),
  ]);
  const planner = new Planner(engine, new FileResources());
  const { frames } = first;

  const pairAt = async (frame: number): Promise<[Picture, Picture]> => {
    const pictureOf = async (input: Input): Promise<Picture> =>
      (await unlessHung(planInput(planner, input, [], { moment: { frame, frames } }))).at(0);
    const [one, other] = [await pictureOf(first), await pictureOf(second)];
    if (sameSize(one, other)) return [one, other];
    throw new UserError(
      'mismatch',
      `The sizes differ: ${a} is ${one.width} × ${one.height}, and ${b} is ${other.width} × ${other.height}.`,
    );
  };

  try {
    if (frames !== second.frames) {
      throw new UserError(
        'mismatch',
        `The lengths differ: ${a} has ${counted(frames, 'frame')}, and ${b} has ${second.frames}.`,
      );
    }
    const results: FrameComparison[] = [];
    for (let frame = 0; frame < frames; frame++) {
      const pair = await pairAt(frame);
      const request = { tolerance, positions: POSITIONS_LISTED };
      const { width, height } = pair[0];
      const comparison = await unlessHung(comparePictures(engine, ...pair, request));
      results.push({ ...comparison, width, height });
    }
    const report = combine(results);
    if (flags.diff !== undefined) {
      const pair = await pairAt(report.positions[0]?.frame ?? 0);
      await makeFolderFor(flags.diff);
      await exportImage({
        engine,
        picture: () => Promise.resolve(differencePicture(...pair, tolerance)),
        frames: 1,
        unedited: false,
        path: flags.diff,
        overwrite: true,
        options: {},
      });
    }
    const match = report.fraction <= maxFraction;
    if (flags.json) printJson({ match, tolerance, ...report });
    else print(describe(report, tolerance));
    return match ? EXIT.done : EXIT.failed;
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}
