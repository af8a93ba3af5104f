import { readCount } from '@shared/files/options/reading';
import { histogram, HISTOGRAM_CHANNELS, MAX_BINS } from '@shared/imaging/statistics/histogram';
import type { HistogramChannel } from '@shared/imaging/statistics/histogram';
import { openInput } from '../jobs/open/input';
import { Renderer } from '../jobs/renderer';
import { unlessHung } from '../system/gpu/gpu-watchdog';

type HistogramReport = Record<HistogramChannel, number[]>;

/** Counts every pixel of the first frame, transparent ones included. */
export async function histogramReport(path: string, binsFlag: string): Promise<HistogramReport> {
  const bins = readCount('--histogram', binsFlag, MAX_BINS);
  const [input, renderer] = await Promise.all([openInput(path), Renderer.open()]);
  try {
    const plan = await unlessHung(renderer.plan(input, []));
    const { red, green, blue, luma } = await unlessHung(
      histogram(renderer.engine, plan.at(0), { bins }),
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
