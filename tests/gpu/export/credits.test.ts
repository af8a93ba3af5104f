import { readFileSync, statSync, utimesSync } from 'node:fs';
import { TAG } from '@main/formats/common/directories/fields';
import { applyJob } from '@main/jobs/apply';
import { Converter } from '@main/jobs/converter';
import { messagesOf } from '@shared/base/notices';
import { describe, expect, test } from 'vitest';
import { decode, fileOf, hasExiftool, newPath, run, shared } from '../../support/codecs';
import {
  ascii,
  bytesOf,
  chunk,
  dataset,
  exifSegment,
  gpsAt,
  jpegWith,
  listing,
} from '../../support/metadata';
import {
  packet,
  photoshopSegment,
  picture,
  PLAIN_JPEG,
  pngWith,
  resource,
  xmpSegment,
} from '../../support/metadata';
import { hasSharedImages } from '../../support/paths';

const opening = Converter.open();
const FLIP = [{ op: 'flip', values: {} }];
const OPTIONS = {
  creator: 'Zoë Müller; 山田',
  copyright: '© {date:yyyy} <Zoë> & "Co"',
  caption: 'Свадьба 💍\n]]> {{name}}',
  keywords: ['été, old', 'b'],
  dpi: 300,
};
const OLD = jpegWith(
  exifSegment(
    [TAG.artist, ascii('Old Hand')],
    [TAG.model, ascii('Box')],
    [TAG.exif, new Map([[TAG.dateTaken, ascii('2024:05:31 14:03:09')]])],
    gpsAt(43),
  ),
  xmpSegment(
    packet('<dc:rights><rdf:Alt><rdf:li xml:lang="x-default">© Old</rdf:li></rdf:Alt></dc:rights>'),
  ),
  photoshopSegment(resource(0x404, bytesOf(dataset(0x219, 'old'), dataset(0x269, 'Caf\xe9')))),
);

async function written(source, extension, options, operations = []) {
  const [input, output] = [
    typeof source === 'string' ? source : fileOf(source, 'dat'),
    newPath(extension),
  ];
  const { notices } = await applyJob({ input, output, read: {}, operations, options }, opening);
  return { path: output, notices: messagesOf(notices) };
}

const tagsOf = (...files) =>
  JSON.parse(run('exiftool', '-j', '-a', '-G0', '-n', ...files.map(({ path }) => path)));
const scanOf = (bytes) => bytes.subarray(bytes.indexOf('ffda', 0, 'hex'));

describe.skipIf(!hasExiftool)('ExifTool reads', () => {
  test('the credits in each place that a format has', async () => {
    const [copyright, caption] = ['© 2024 <Zoë> & "Co"', 'Свадьба 💍\n]]> {name}'];
    const [people, keywords] = [
      ['Zoë Müller', '山田'],
      ['old', 'été', 'b'],
    ];
    const xmp = {
      'XMP:Creator': people,
      'XMP:Rights': copyright,
      'XMP:Description': caption,
      'XMP:Subject': keywords,
    };
    const exif = {
      'EXIF:Artist': people.join('; '),
      'EXIF:Copyright': copyright,
      'EXIF:ImageDescription': caption,
      'EXIF:XResolution': 300,
    };
    const iptc = {
      'IPTC:By-line': people,
      'IPTC:CopyrightNotice': copyright,
      'IPTC:Caption-Abstract': caption,
      'IPTC:Keywords': keywords,
      'IPTC:Headline': 'Café',
    };
    const cases = [
      ['jpg', [], { ...exif, ...iptc, 'JFIF:XResolution': undefined }],
      ['jpg', FLIP, { ...exif, ...iptc, 'JFIF:XResolution': 300 }],
      ['tif', [], { ...exif, ...iptc }],
      ['psd', [], { ...exif, ...iptc, 'Photoshop:XResolution': 300 }],
      ['png', [], { ...exif, 'PNG:PixelsPerUnitX': 11811 }],
      ['webp', [], exif],
      ['avif', [], exif],
      ['gif', [], {}],
    ];
    const files = [];
    for (const [extension, edits] of cases)
      files.push(await written(OLD, extension, OPTIONS, edits));
    for (const [place, tags] of tagsOf(...files).entries()) {
      const wanted = {
        ...xmp,
        ...cases[place][2],
        'EXIF:GPSLatitude': undefined,
        'ExifTool:Warning': undefined,
      };
      const found = Object.keys(wanted).map((name) => [name, tags[name]]);
      expect(Object.fromEntries(found), cases[place][0]).toEqual(wanted);
    }
    const kept = await written(OLD, 'jpg', { ...OPTIONS, metadata: 'keep' });
    expect(readFileSync(kept.path).includes('Old')).toBe(false);
    expect(scanOf(readFileSync(files[0].path))).toEqual(scanOf(OLD));
  });

  test('only the creator, copyright and resolution under "copyright"', async () => {
    const { path } = await written(OLD, 'jpg', { metadata: 'keep', caption: 'Secret', dpi: 240 });
    const files = [];
    for (const extension of ['jpg', 'webp', 'png'])
      files.push(await written(path, extension, { metadata: 'copyright' }));
    for (const tags of tagsOf(...files)) {
      expect(tags).toMatchObject({
        'EXIF:Artist': 'Old Hand',
        'XMP:Rights': '© Old',
        'EXIF:XResolution': 240,
      });
      expect(JSON.stringify(tags)).not.toMatch(/GPS|Secret|Box|Caf|"old"|2024:05/);
    }
    expect(files.flatMap(({ notices }) => notices)).toEqual([]);
  });

  test('no older value beside the new one', async () => {
    const png = await written(pngWith(chunk('tEXt', 'Copyright\0Old')), 'png', {
      copyright: 'New',
    });
    const stripped = await written(OLD, 'jpg', { metadata: 'strip', copyright: 'New' });
    for (const tags of tagsOf(png, stripped)) {
      expect(tags['XMP:Rights']).toBe('New');
      expect(JSON.stringify(tags)).not.toContain('Old');
    }
  });

  test('the picture that follows a copied JPEG', async () => {
    const { path } = await written(listing([], PLAIN_JPEG), 'jpg', { copyright: 'New' });
    expect(run('exiftool', '-b', '-MPImage2', path)).toEqual(PLAIN_JPEG);
  });

  test.skipIf(!hasSharedImages)('all else that a camera wrote, in a copied JPEG', async () => {
    const source = { path: shared('photos/DSCN0010.jpg') };
    const copy = await written(source.path, 'jpg', { metadata: 'keep', creator: 'Zoë', dpi: 150 });
    const [before, after] = tagsOf(source, copy).map((tags) =>
      Object.fromEntries(
        Object.entries(tags).filter(([name]) =>
          /^(EXIF|MakerNotes|ExifTool):(?!.Res|Artist)/.test(name),
        ),
      ),
    );
    expect(before).toHaveProperty('EXIF:ThumbnailLength');
    expect(after).toEqual({ ...before, 'EXIF:ThumbnailOffset': expect.any(Number) });
  });

  test('the credits of other lossy files, whose pixels stay as they were', async () => {
    const [alpha, files] = [await picture().ensureAlpha(0.5).png().toBuffer(), []];
    for (const extension of ['webp', 'avif', 'jxl']) {
      const source = await written(alpha, extension, { quality: 50, caption: 'Old' });
      const file = await written(source.path, extension, { caption: 'New', dpi: 72 });
      expect(file.notices).toEqual([]);
      expect(readFileSync(file.path).includes('Old')).toBe(false);
      expect((await decode(file.path)).pixels).toEqual((await decode(source.path)).pixels);
      files.push(file);
    }
    for (const tags of tagsOf(...files))
      expect(tags).toMatchObject({ 'XMP:Description': 'New', 'EXIF:XResolution': 72 });
  });
});

test('a file keeps its date on request, in place too', async () => {
  const input = fileOf(OLD, 'jpg');
  const date = new Date('2001-02-03T04:05:06.789Z');
  utimesSync(input, date, date);
  const job = {
    input,
    read: {},
    operations: FLIP,
    ifExists: 'overwrite',
    options: { keepDates: true },
  };
  for (const output of [newPath('png'), input]) {
    await applyJob({ ...job, output }, opening);
    expect(statSync(output).mtime).toEqual(date);
  }
  expect(statSync((await written(input, 'png', {})).path).mtimeMs).toBeGreaterThan(date.getTime());
});
