import { mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { renderHandlers } from '@main/batch/render-handlers';
import { BatchRun } from '@main/batch/run';
import { TAG } from '@main/formats/common/directories/fields';
import { applyJob } from '@main/jobs/apply';
import { Converter } from '@main/jobs/converter';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { hasExiftool, hasVips, run } from '../support/codecs';
import { ascii, bytesOf, exifSegment, gpsAt } from '../support/metadata';
import { temporaryFolder } from '../support/paths';

const opening = Converter.open();
const handlers = renderHandlers(opening);
const pool = {
  run: (name, task) =>
    handlers[name](task, { signal: new AbortController().signal, progress() {} }),
  close: async () => undefined,
};

/** In the order taken, which is not that of their names. Each is known by its grey. */
const SHOTS = [
  ['nikon/DSC_9999', 'NIKON Z 6', '2024:05:31 14:00:00', '10'],
  ['canon/IMG_0002', 'Canon EOS R6', '2024:05:31 14:00:00', '9'],
  ['nikon/DSC_0001', 'NIKON Z 6', '2024:05:31 23:59:59', '0'],
  ['canon/IMG_0001', 'Canon EOS R6', '2024:06:01 00:10:00', '0'],
].map(([name, camera, taken, fraction], place) => ({
  name,
  camera,
  taken,
  fraction,
  grey: 40 + 30 * place,
}));
const FILE_DATE = new Date('2024-06-02T08:00:00Z');

async function writeShot(folder, { name, camera, taken, fraction, grey }) {
  const background = { r: grey, g: grey, b: grey };
  const jpeg = await sharp({ create: { width: 300, height: 200, channels: 3, background } })
    .jpeg()
    .toBuffer();
  const details = new Map([
    [TAG.dateTaken, ascii(taken)],
    [TAG.fractionTaken, ascii(fraction)],
  ]);
  const exif = exifSegment([TAG.model, ascii(camera)], [TAG.exif, details], gpsAt(43));
  const path = join(folder, `${name}.JPG`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytesOf(jpeg.subarray(0, 2), exif, jpeg.subarray(2)));
  utimesSync(path, FILE_DATE, FILE_DATE);
  return path;
}

const WATERMARK = { op: 'text', size: '8%', text: '© {date:yyyy} Zoë · {camera} · {index:2}' };
const CREDITS = {
  format: 'jpg',
  creator: 'Zoë Lee',
  copyright: '© {date:yyyy} Zoë Lee',
  keepDates: true,
};
const RECIPE = {
  version: 1,
  sort: 'taken',
  operations: [WATERMARK],
  outputs: [
    {
      ...CREDITS,
      name: 'print/{date}',
      dpi: 300,
      quality: 95,
      caption: '{folder} {time}, {width} wide',
    },
    {
      ...CREDITS,
      name: 'web/{index:3}',
      metadata: 'copyright',
      operations: [{ op: 'resize', width: 150 }],
    },
  ],
};

test.skipIf(!hasExiftool || !hasVips)(
  'a wedding from two cameras is delivered in two sizes',
  async () => {
    const root = temporaryFolder();
    const paths = await Promise.all(SHOTS.map((shot) => writeShot(root, shot)));
    const destination = join(root, 'out');
    const job = {
      ...{ paths: ['canon', 'nikon'].map((name) => join(root, name)), include: [], exclude: [] },
      ...{ destination, ifExists: 'auto', recipe: recipeFromText(JSON.stringify(RECIPE)) },
    };
    for (const index of [2, 1]) {
      const report = await new BatchRun({ ...job, shard: { index, count: 2 } }, pool).run();
      expect(report).toMatchObject({ done: 2, failed: 0, error: null });
    }

    const days = ['2024-05-31-1', '2024-05-31-2', '2024-05-31-3', '2024-06-01'];
    const prints = days.map((day) => join(destination, 'print', `${day}.jpg`));
    const webs = SHOTS.map((_, place) => join(destination, 'web', `00${place + 1}.jpg`));
    const tags = JSON.parse(run('exiftool', '-j', '-G0', ...prints, ...webs));
    for (const [place, { name, camera, taken, grey }] of SHOTS.entries()) {
      const [print, web] = [tags[place], tags[place + SHOTS.length]];
      const notice = '© 2024 Zoë Lee';
      const credits = {
        'XMP:Rights': notice,
        'EXIF:Copyright': notice,
        'IPTC:CopyrightNotice': notice,
        'EXIF:Artist': 'Zoë Lee',
      };
      expect(print).toMatchObject({
        ...{
          ...credits,
          'EXIF:DateTimeOriginal': taken,
          'EXIF:Model': camera,
          'EXIF:XResolution': 300,
        },
        'XMP:Description': `${dirname(name)} ${taken.slice(11)}, 300 wide`,
      });
      expect(web).toMatchObject({ ...credits, 'Composite:ImageSize': '150x100' });
      expect(Object.keys(web)).not.toContain('EXIF:Model');
      expect(JSON.stringify([print, web])).not.toContain('GPS');
      const [shown] = String(run('vips', 'getpoint', webs[place], '5', '5'))
        .trim()
        .split(/\s+/);
      expect(Math.abs(shown - grey), basename(webs[place])).toBeLessThan(3);
      expect(statSync(prints[place]).mtime).toEqual(FILE_DATE);
    }

    // The watermark is what the same words give when they are typed out.
    const {
      operations,
      outputs: [{ options }],
    } = job.recipe;
    const typed = [
      { op: 'text', values: { ...operations[0].values, text: '© 2024 Zoë · Canon EOS R6 · 02' } },
    ];
    const { data } = await applyJob(
      { input: paths[1], read: {}, operations: typed, options },
      opening,
    );
    expect(readFileSync(prints[1]).equals(data)).toBe(true);
    expect(Number(run('vips', 'max', prints[1]))).toBeGreaterThan(200);

    expect(await new BatchRun(job, pool).run()).toMatchObject({ done: 0, skipped: 4 });
  },
);
