import { readCount } from '@shared/files/options/reading';
import { histogram, HISTOGRAM_CHANNELS, MAX_BINS } from '@shared/imaging/statistics/histogram';
import type { HistogramChannel } from '@shared/imaging/statistics/histogram';
import { Converter } from '../jobs/converter';
import { openInput, planInput } from '../jobs/open/input';

type HistogramReport = Record<HistogramChannel, number[]>;

/** Counts every pixel of the first frame, transparent ones included. */
export async function histogramReport(path: string, binsFlag: string): Promise<HistogramReport> {
  const bins = readCount('--histogram', binsFlag, MAX_BINS);
  const [input, converter] = await Promise.all([
    openInput(path, { ownEdits: false }),
    Converter.open(),
  ]);
  try {
    const { red, green, blue, luma } = await converter.run(async (planner) =>
      histogram(planner.engine, (await planInput(planner, input)).at(0), { bins }),
    );
    return { red: [...red], green: [...green], blue: [...blue], luma: [...luma] };
  } finally {
    await input.close();
  }
}

export function histogramTable(report: HistogramReport): string {
  const rows = report.luma.map((_, bin) => [
    bin,
    ...HISTOGRAM_CHANNELS.map((channel) => report[channel][bin]),
  ]);
  return [['bin', ...HISTOGRAM_CHANNELS], ...rows]
    .map((row) => row.map((cell) => String(cell).padStart(11)).join(''))
    .join('\n');
}
