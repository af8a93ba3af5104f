import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openImage } from '@main/formats';
import { rasterLimits } from '@main/formats/common/rasters/raster';
import { messagesOf } from '@shared/base/notices';
import { bytesOf } from '@shared/pixels/pixels';
import sharp from 'sharp';
import { hasSharedImages, sharedImages, temporaryFolder } from './paths';
import { TOP_LEVEL } from './pictures';

export const installed = (program, flag) => spawnSync(program, [flag]).status === 0;
export const hasVips = installed('vips', '--version');
export const hasMagick = installed('convert', '-version');
export const hasExiftool = installed('exiftool', '-ver');

/** sharp sets VIPSHOME, which would hide the installed libvips' own modules from it. */
const { VIPSHOME, ...env } = process.env;

export const run = (program, ...args) =>
  execFileSync(program, args, { env, maxBuffer: 2 ** 29, stdio: ['ignore', 'pipe', 'pipe'] });

export const shared = (name) => join(sharedImages, name);
export const sharedIn = (folder) =>
  hasSharedImages ? readdirSync(shared(folder)).map((name) => `${folder}/${name}`) : [];

const folder = temporaryFolder();
let count = 0;

export const newPath = (extension) => join(folder, `file-${count++}.${extension}`);

export function fileOf(bytes, extension) {
  const path = newPath(extension);
  writeFileSync(path, bytes);
  return path;
}

export const toSharp = ({ width, height, format, data }) =>
  sharp(data, { raw: { width, height, channels: 4 } }).toColourspace(
    format === 'u16' ? 'rgb16' : 'srgb',
  );

export const wholeFrame = (source, frame = 0) =>
  source.read({ rect: { x: 0, y: 0, width: source.width, height: source.height }, frame, step: 1 });

/** The opened file, with `pixels` for its first page and `pages` for all. */
export async function decode(path, options = {}) {
  const image = await openImage(path, options);
  const pages = [];
  for (let frame = 0; frame < image.frames; frame++) {
    const page = image.page(frame);
    pages.push(await wholeFrame(page, frame % page.frames));
  }
  await image.close();
  return { ...image, notices: messagesOf(image.notices), pages, pixels: pages[0] };
}

/** Runs `work` with every raster on disk, as those of huge pictures are. */
export async function onDisk(work) {
  const usual = rasterLimits.memoryBytes;
  rasterLimits.memoryBytes = 0;
  try {
    return await work();
  } finally {
    rasterLimits.memoryBytes = usual;
  }
}

/** ImageMagick's reading of a file, as stored values in the size and format of `like`. */
export function magickPixels(path, like, ...operators) {
  const raw = ['-set', 'colorspace', 'sRGB', '-depth', '16', '-endian', 'LSB', 'rgba:-'];
  const data = new Float32Array(
    new Uint16Array(new Uint8Array(run('convert', path, ...operators, ...raw)).buffer),
  );
  const scale = TOP_LEVEL[like.format] / 65535;
  for (let at = 0; at < data.length; at++) data[at] *= scale;
  return { width: like.width, height: like.height, format: like.format, data };
}

/** A file that holds `pixels`, made by ImageMagick with the given options. */
export function magickFile(pixels, extension, options, coder = '') {
  const path = newPath(extension);
  const depth = pixels.format === 'u16' ? '16' : '8';
  const raw = [
    '-size',
    `${pixels.width}x${pixels.height}`,
    '-depth',
    depth,
    `rgba:${fileOf(bytesOf(pixels.data), 'rgba')}`,
  ];
  run('convert', ...raw, ...options.split(' ').filter(Boolean), coder + path);
  return path;
}

/** In levels of 8 bits. */
export function meanDifference(a, b) {
  let sum = 0;
  const [scaleA, scaleB] = [255 / TOP_LEVEL[a.format], 255 / TOP_LEVEL[b.format]];
  for (let at = 0; at < a.data.length; at++)
    sum += Math.abs(a.data[at] * scaleA - b.data[at] * scaleB);
  return sum / a.data.length;
}

/** Tags by `Group:Name`, as numbers where they are numbers. */
export const exiftool = (...paths) =>
  JSON.parse(run('exiftool', '-json', '-n', '-G0', '-a', ...paths).toString());

/** The path of a copy of one of the profiles that sharp carries. */
export async function builtInProfile(name) {
  const dot = sharp({ create: { width: 1, height: 1, channels: 3, background: 'red' } });
  return fileOf(
    (await sharp(await dot.withIccProfile(name).jpeg().toBuffer()).metadata()).icc,
    'icc',
  );
}
