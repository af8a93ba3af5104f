import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { temporaryFolder } from '../../support/paths';
import { drawPixels } from '../../support/pictures';

export const logo = drawPixels(400, 200, 'u8', (x, y) => [230, 40, y, x % 50 < 25 ? 255 : 120]);
export const logoPath = join(temporaryFolder(), 'logo.png');

export const toSharp = ({ width, height, data }) =>
  sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
await toSharp(logo).toFile(logoPath);

const inset = `inset:source=${logoPath},x=24,y=24`;
// The other programs are given this quality too. Left alone, Lozenge would keep the source's.
const asFlags = (edits) => [...edits.flatMap((edit) => ['--op', edit]), '--quality', '85'];

export const RECIPES = {
  light: asFlags(['flip', 'shrink:factor=2', 'color-rotate:pattern=all', inset]),
  heavy: asFlags(['rotate:angle=7', 'blur:sigma=8', 'hue-saturation:saturation=1.2', inset]),
  web: asFlags(['resize:width=1600']),
};

/** Runs a program to its end, and expects it to succeed. */
export function timeProcess(command, args, env = {}) {
  const start = performance.now();
  const { status, stderr } = spawnSync(command, args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return { seconds: (performance.now() - start) / 1000, stderr };
}

export async function readPixels(path, rect) {
  const { data, info } = await sharp(path, { limitInputPixels: false })
    .extract({ left: rect.x, top: rect.y, width: rect.width, height: rect.height })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, format: 'u8', data };
}

export function meanDifference(a, b) {
  return (
    a.data.reduce((sum, value, index) => sum + Math.abs(value - b.data[index]), 0) / a.data.length
  );
}
