import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namesIn, startLozenge, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { figure, table } from './support/report';

const addRow = table('lozenge batch, flipping different 48 × 32 PNGs', [
  'Files',
  'ms per file',
  'Processor ms per file',
  'Peak memory, MB',
  'Peak against 1,000 files',
]);
const TICK_MILLISECONDS = 10;
let smallest;

/** A process's peak memory and processor time so far. Children are killed, so they cannot report. */
function usageOf(pid) {
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return { megabytes: peak / 1024, ticks: Number(fields[11]) + Number(fields[12]) };
}

test.skipIf(process.platform !== 'linux').each([1000, 10_000])('%i files', async (count) => {
  const root = temporaryFolder();
  const names = Array.from({ length: count }, (_, index) => `${index}.png`);
  await writePictures(join(root, 'in'), names, { width: 48, height: 32 });

  const start = performance.now();
  const { child, ended } = startLozenge(root, ['batch', 'in', '-o', 'out', '--op', 'flip']);
  const usage = new Map();
  const sampling = setInterval(() => {
    try {
      const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8');
      for (const pid of [child.pid, ...children.split(' ').filter(Boolean)])
        usage.set(pid, usageOf(pid));
    } catch {
      // It has just ended.
    }
  }, 100);
  const { status } = await ended;
  const elapsed = performance.now() - start;
  clearInterval(sampling);
  expect([status, namesIn(join(root, 'out')).length, usage.size > 1]).toEqual([0, count, true]);

  const total = (name) => [...usage.values()].reduce((sum, used) => sum + used[name], 0);
  smallest ??= total('megabytes');
  addRow(
    count,
    figure(elapsed / count),
    figure((total('ticks') * TICK_MILLISECONDS) / count),
    `${Math.round(total('megabytes'))} (${[...usage.values()].map(({ megabytes }) => Math.round(megabytes)).join(' + ')})`,
    `${figure(total('megabytes') / smallest)}×`,
  );
});
