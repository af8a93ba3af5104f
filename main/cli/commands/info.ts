import { FORMATS } from '@shared/files/formats/table';
import { formatBytes } from '@shared/base/strings/quantities';
import { readInputInfo, type InputInfo } from '../../jobs/open/input';
import { EXIT } from '../exit';
import { columns, print, printJson } from '../terminal';

function describe(path: string, info: InputInfo): string {
  const { camera, resolution } = info;
  const rows: [string, string | null][] = [
    ['File', `${path} (${formatBytes(info.bytes)})`],
    ['Format', FORMATS[info.format].title],
    ['Size', `${info.width} × ${info.height} pixels`],
    ['Depth', `${info.depth} bits, ${info.colorModel}${info.hasAlpha ? ' with alpha' : ''}`],
    ['Frames', String(info.frames)],
    ['Layers', String(info.layers)],
    ['Profile', info.profile ?? 'none'],
    ['Resolution', resolution && `${Math.round(resolution.x)} × ${Math.round(resolution.y)} ppi`],
    ['Camera', camera && [camera.make, camera.model].filter(Boolean).join(' ')],
    ['Taken', info.dateTaken],
    ['Location', info.hasLocation ? 'recorded in the file' : null],
  ];
  return columns(rows.filter((row): row is [string, string] => Boolean(row[1])));
}

export interface InfoFlags {
  readonly json?: boolean;
  readonly histogram?: string;
}

export async function info(path: string, { json, histogram: bins }: InfoFlags): Promise<number> {
  const found = await readInputInfo(path);
  if (bins === undefined) {
    if (json) printJson(found);
    else print(describe(path, found));
    return EXIT.done;
  }
  // Only a histogram needs the GPU.
  const { histogramReport, histogramTable } = await import('../histogram-report');
  const histogram = await histogramReport(path, bins);
  if (json) printJson({ ...found, histogram });
  else print(`${describe(path, found)}\n\n${histogramTable(histogram)}`);
  return EXIT.done;
}
