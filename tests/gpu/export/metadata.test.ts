import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { decode, exiftool, fileOf, hasExiftool, run, shared, toSharp } from '../../support/codecs';
import { convert } from '../../support/exporting';
import { hasSharedImages } from '../../support/paths';
import { expectPixels, randomPixels } from '../../support/pictures';

const CARRIERS = ['jpg', 'png', 'webp', 'avif', 'jxl', 'tif'];
const KEEP = { metadata: 'keep' };
const edits = [{ op: 'crop', x: 0, y: 0, width: 16, height: 20 }];
const tagsLike = (tags, pattern) => Object.keys(tags).filter((name) => pattern.test(name));

async function inEveryFormat(input, options) {
  const paths = [];
  for (const extension of CARRIERS)
    paths.push((await convert(input, extension, options, { edits })).path);
  return exiftool(...paths);
}

const photo = fileOf(
  await toSharp(randomPixels(32, 24))
    .withIccProfile('p3')
    .withMetadata({ orientation: 6, density: 300 })
    .withExifMerge({
      IFD0: { Model: 'Box' },
      IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '43/1 30/1 0/1' },
    })
    .jpeg()
    .toBuffer(),
  'jpg',
);

test.each(CARRIERS)('%s carries the metadata back to Lozenge', async (extension) => {
  const { info } = await decode((await convert(photo, extension, KEEP, { edits })).path);
  expect(info).toMatchObject({
    width: 16,
    camera: { model: 'Box' },
    hasLocation: true,
    resolution: { x: 300, y: 300 },
  });
});

test('formats without metadata say so', async () => {
  expect((await convert(photo, 'gif', KEEP)).notices).toEqual([
    expect.stringMatching(/^GIF cannot carry EXIF data/),
  ]);
  expect((await convert(photo, 'gif', { metadata: 'strip' })).notices).toEqual([]);
});

test('an unedited JPEG is not encoded again, whatever happens to its metadata', async () => {
  const before = await decode(photo);
  expect(readFileSync((await convert(photo, 'jpg', KEEP)).path)).toEqual(readFileSync(photo));
  for (const metadata of ['no-gps', 'strip']) {
    const { pixels, info, space } = await decode((await convert(photo, 'jpg', { metadata })).path);
    expectPixels(pixels, before.pixels);
    expect([info.hasLocation, info.camera !== null, space.id]).toEqual([
      false,
      metadata === 'no-gps',
      before.space.id,
    ]);
  }
  const requantised = await decode((await convert(photo, 'jpg', { quality: 30 })).path);
  expect(requantised.pixels.data).not.toEqual(before.pixels.data);
});

test('stripping a turned JPEG says that its orientation stays, unless it is encoded again', async () => {
  const notices = async (options) =>
    (await convert(photo, 'jpg', { metadata: 'strip', ...options })).notices;
  expect(await notices({})).toEqual([expect.stringContaining('turns it upright was kept')]);
  expect(await notices({ quality: 90 })).toEqual([]);
});

describe.skipIf(!hasExiftool)('according to exiftool', () => {
  const input = fileOf(readFileSync(photo), 'jpg');
  beforeAll(() => {
    const thumbnail = `-ThumbnailImage<=${photo}`;
    run(
      'exiftool',
      '-overwrite_original',
      '-XMP:GPSLatitude=43.5',
      '-XMP:Title=Été <1>',
      '-XMP:Orientation#=6',
      '-XMP:ShotLocation=Siena',
      '-XMP:Coverage=Siena',
      '-XMP:LocationShownCity=Siena',
      '-IPTC:City=Siena',
      '-IPTC:Keywords=sea',
      thumbnail,
      input,
    );
  });

  test('keep: all is there and up to date, less the thumbnail', async () => {
    const all = await inEveryFormat(input, KEEP);
    for (const tags of all) {
      expect(tags).toMatchObject({
        'EXIF:Model': 'Box',
        'EXIF:GPSLatitude': 43.5,
        'EXIF:Orientation': 1,
        'EXIF:ExifImageWidth': 16,
        'EXIF:ExifImageHeight': 20,
        'EXIF:XResolution': 300,
        'XMP:Title': 'Été <1>',
        'XMP:GPSLatitude': 43.5,
        'XMP:Orientation': 1,
      });
      expect(tagsLike(tags, /Thumbnail|Warning|Error/), tags.SourceFile).toEqual([]);
    }
    expect(CARRIERS.filter((_, index) => all[index]['IPTC:Keywords'] === 'sea')).toEqual([
      'jpg',
      'tif',
    ]);
  });

  test('no-gps: the location goes and the rest stays', async () => {
    const copied = exiftool((await convert(input, 'jpg', { metadata: 'no-gps' })).path);
    for (const tags of [...copied, ...(await inEveryFormat(input, { metadata: 'no-gps' }))]) {
      expect(tagsLike(tags, /GPS|City/)).toEqual([]);
      expect(Object.values(tags)).not.toContain('Siena');
      expect(tags).toMatchObject({ 'EXIF:Model': 'Box', 'XMP:Title': 'Été <1>' });
    }
  });

  test.skipIf(!hasSharedImages)('no-gps: maker notes go, as they may name the place', async () => {
    const { path } = await convert(shared('photos/DSCN0010.jpg'), 'jpg', { metadata: 'no-gps' });
    const [tags] = exiftool(path);
    expect(tagsLike(tags, /^MakerNotes:|GPS/)).toEqual([]);
    expect(tags['EXIF:Model']).toBe('COOLPIX P6000');
  });

  test('strip: only the profile stays', async () => {
    for (const tags of await inEveryFormat(input, { metadata: 'strip' })) {
      expect(tagsLike(tags, /^XMP|^IPTC|GPS|:Model$|Orientation/), tags.SourceFile).toEqual([]);
      // JPEG XL packs its profile in with the pixels, where ExifTool does not look.
      if (!tags.SourceFile.endsWith('.jxl'))
        expect(tags['ICC_Profile:ProfileDescription']).toBeDefined();
    }
  });

  test
    .skipIf(!hasSharedImages)
    .each(['photos/canon_hdr_NO.jpg', 'photos/DSCN0010.jpg', 'photos/iphone_hdr_NO.jpg'])(
    'the maker notes of %s stay readable',
    async (name) => {
      const [before] = exiftool(shared(name));
      // The Coolpix writes the value of its last tag beyond the end of its note.
      const notes = tagsLike(before, /^MakerNotes:(?!Preview|Thumb|NEFBitDepth)/).map((tag) => [
        tag,
        before[tag],
      ]);
      expect(notes.length).toBeGreaterThan(3);
      for (const tags of await inEveryFormat(shared(name), KEEP)) {
        expect(tags['EXIF:DateTimeOriginal'], tags.SourceFile).toBe(
          before['EXIF:DateTimeOriginal'],
        );
        expect(tags, tags.SourceFile).toMatchObject(Object.fromEntries(notes));
      }
    },
  );
});
