import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { readExif } from '@main/formats/common/metadata/exif';
import { resourceIn } from '@main/formats/common/metadata/photoshop-resources';
import { fieldOf, numberOf, TAG } from '@main/formats/common/directories/fields';
import { openInput, readInputInfo } from '@main/jobs/open/input';
import { Converter } from '@main/jobs/converter';
import { describe, expect, test } from 'vitest';
import { messagesOf } from '@shared/base/notices';
import { greyPage, tiffFile } from '../../support/built-files';
import { exiftool, fileOf, hasExiftool, newPath, run, shared } from '../../support/codecs';
import {
  ascii,
  bytesOf,
  chunk,
  dataset,
  exifSegment,
  gpsAt,
  jpegWith,
  metadataOf,
  packet,
  photoshopSegment,
  picture,
  PLAIN_JPEG,
  pngWith,
  resource,
  segment,
  u32,
  xmpSegment,
} from '../../support/metadata';
import { hasSharedImages } from '../../support/paths';

const FLIP = [{ op: 'flip', values: {} }];
const CROP = [{ op: 'crop', values: { x: 1, y: 1, width: 8, height: 8 } }];
const converter = await Converter.open();

async function written(source, extension, options = {}, operations = FLIP) {
  const input = await openInput(typeof source === 'string' ? source : fileOf(source, 'dat'));
  const path = newPath(extension);
  const { notices } = await converter
    .write(input, {
      path,
      operations,
      options: { format: extension, ...options },
      overwrite: false,
    })
    .finally(() => input.close());
  return { path, notices: messagesOf(notices), bytes: readFileSync(path) };
}

async function inEach(source, extensions, options) {
  const outputs = [];
  for (const extension of extensions) outputs.push(await written(source, extension, options));
  const tags = exiftool(...outputs.map(({ path }) => path));
  return outputs.map((output, index) => ({ ...output, tags: tags[index] }));
}

const locationsIn = (...paths) =>
  JSON.parse(
    run('exiftool', '-json', '-a', '-G1', '-ee', '-Location:all', ...paths).toString(),
  ).map((tags) => Object.keys(tags).slice(1));

/** Every tag of ExifTool's Location group that it can write to a JPEG, as a name with its group. */
function writableLocationTags() {
  const list = run('exiftool', '-s', '-listx').toString();
  return list.split('<table ').flatMap((table) => {
    const [head, ...tags] = table.split('<tag ');
    const attribute = (tag, name) => new RegExp(` ${name}='([^']*)'`).exec(`${tag} ${head}`)?.[1];
    if (!['EXIF', 'XMP', 'IPTC'].includes(attribute('', 'g0'))) return [];
    return tags
      .filter((tag) => attribute(tag, 'g2') === 'Location' && attribute(tag, 'writable') === 'true')
      .map((tag) => `${attribute(tag, 'g1')}:${attribute(tag, 'name')}`);
  });
}

describe.skipIf(!hasExiftool)('according to exiftool', () => {
  test('no-gps leaves no tag of the Location group, and all the rest', async () => {
    const input = fileOf(PLAIN_JPEG, 'jpg');
    const others = [
      '-EXIF:Model=Box',
      '-XMP:Title=Sea',
      '-XMP:CreatorCity=Pisa',
      '-IPTC:Keywords=sand',
    ];
    const places = writableLocationTags().map((name) => `-${name}#=1`);
    run('exiftool', '-overwrite_original', '-m', ...places, ...others, input);
    const outputs = await inEach(input, ['jpg', 'png', 'webp', 'avif', 'tif', 'psd', 'gif'], {
      metadata: 'no-gps',
    });
    const copy = await written(input, 'jpg', { metadata: 'no-gps' }, []);
    const [before, ...after] = locationsIn(input, copy.path, ...outputs.map(({ path }) => path));
    expect(before.length).toBeGreaterThan(200);
    expect(after.flat()).toEqual([]);
    for (const tags of [...exiftool(copy.path), ...outputs.map((output) => output.tags)]) {
      expect(tags, tags.SourceFile).toMatchObject({
        'XMP:Title': 'Sea',
        'XMP:CreatorCity': 'Pisa',
      });
      expect(tags['IPTC:Keywords'] ?? tags['XMP:Subject'], tags.SourceFile).toBe('sand');
      if (tags['File:FileType'] !== 'GIF') expect(tags['EXIF:Model'], tags.SourceFile).toBe('Box');
    }
  });

  test.skipIf(!hasSharedImages)('a drone’s target goes, and a phone’s gain map stays', async () => {
    const copy = (name) => written(shared(`everyday/${name}`), 'jpg', { metadata: 'no-gps' }, []);
    const [drone, phone] = [await copy('drone.jpg'), await copy('gain-map.jpg')];
    expect(drone.bytes.toString('latin1')).not.toMatch(/51\.500|0\.1246|LRF/);
    expect(locationsIn(drone.path, phone.path)).toEqual([[], []]);
    const gainMap = (path) => run('exiftool', '-b', '-MPImage2', path);
    expect(gainMap(phone.path).equals(gainMap(shared('everyday/gain-map.jpg')))).toBe(true);
    expect(exiftool(phone.path)[0]['XMP:Version']).toBeDefined();
  });

  const RIGHTS = '© <Zoë> & "Co" ]]>';
  const utf8 = Buffer.from(RIGHTS).toString('latin1');
  test.each([
    [
      'IPTC',
      ['png', 'webp', 'avif'],
      jpegWith(
        photoshopSegment(resource(0x404, bytesOf(dataset(0x250, 'Zo\xeb'), dataset(0x274, utf8)))),
      ),
    ],
    [
      'PNG text',
      ['jpg', 'tif'],
      pngWith(chunk('tEXt', 'Author\0Zo\xeb'), chunk('iTXt', `Copyright\0\0\0\0\0${utf8}`)),
    ],
    [
      'EXIF',
      ['psd', 'gif'],
      jpegWith(exifSegment([TAG.artist, ascii('Zoë')], [TAG.copyright, ascii(RIGHTS)])),
    ],
  ])('creator and copyright cross from %s to %j', async (kind, extensions, source) => {
    for (const { tags, notices } of await inEach(source, extensions)) {
      expect(tags).toMatchObject({ 'XMP:Creator': 'Zoë', 'XMP:Rights': RIGHTS });
      if (kind !== 'EXIF') expect(notices).toEqual([]);
    }
  });

  test('what XMP says already stands, and what it has no place for is named', async () => {
    const source = jpegWith(
      xmpSegment(packet('<dc:creator><rdf:Seq><rdf:li>Ann</rdf:li></rdf:Seq></dc:creator>')),
      photoshopSegment(
        resource(
          0x404,
          bytesOf(
            dataset(0x250, 'Bob'),
            dataset(0x237, '20190504'),
            dataset(0x23c, '100000+0200'),
            dataset(0x207, 'Draft'),
          ),
        ),
      ),
    );
    const [{ tags, notices }] = await inEach(source, ['webp']);
    expect(tags).toMatchObject({
      'XMP:Creator': 'Ann',
      'XMP:DateCreated': '2019:05:04 10:00:00+02:00',
    });
    expect(notices).toEqual([expect.stringContaining('all of the IPTC data')]);
  });

  test('comments go from format to format', async () => {
    const outputs = await inEach(jpegWith(segment(0xfe, 'Low tide')), [
      'jpg',
      'png',
      'gif',
      'webp',
    ]);
    const back = await written(outputs[1].path, 'jpg');
    const again = await written(outputs[2].path, 'gif');
    const all = [...outputs.map(({ tags }) => tags), ...exiftool(back.path, again.path)];
    const comments = all.map(
      (tags) => tags['File:Comment'] ?? tags['PNG:Comment'] ?? tags['XMP:UserComment'],
    );
    expect(comments).toEqual(Array(6).fill('Low tide'));
  });

  test('XMP that is too long for one JPEG segment goes on in more, and comes back whole', async () => {
    const strokes = `<app:Dabs><rdf:Seq>${'<rdf:li>d 0.5 0.5</rdf:li>'.repeat(6000)}</rdf:Seq></app:Dabs>`;
    const xmp = packet(`<dc:source>Sea</dc:source>${strokes}`);
    const [long] = await inEach(pngWith(chunk('iTXt', `XML:com.adobe.xmp\0\0\0\0\0${xmp}`)), [
      'jpg',
    ]);
    expect([long.notices, long.tags['XMP:Source'], long.tags['ExifTool:Warning']]).toEqual([
      [],
      'Sea',
      expect.toBeOneOf([undefined, expect.stringContaining('1000')]),
    ]);
    expect(long.tags['XMP:Dabs'][0]).toBe('d 0.5 0.5');
    const back = await metadataOf((await written(long.path, 'png')).bytes);
    expect(back.xmp.match(/d 0\.5 0\.5/g)).toHaveLength(6000);
    expect(back.xmp).not.toContain('HasExtendedXMP');
  });

  test('a PSD gives back the EXIF and IPTC data that it was given', async () => {
    const source = jpegWith(
      exifSegment([TAG.model, ascii('Box')], gpsAt(43)),
      photoshopSegment(resource(0x404, dataset(0x207, 'Draft'))),
    );
    const { path } = await written(source, 'psd', { metadata: 'keep' });
    expect(await readInputInfo(path)).toMatchObject({
      hasLocation: true,
      camera: { model: 'Box' },
    });
    const [{ tags }] = await inEach(path, ['jpg'], { metadata: 'no-gps' });
    expect(tags).not.toHaveProperty('EXIF:GPSLatitude');
    expect(tags).toMatchObject({ 'EXIF:Model': 'Box', 'IPTC:EditStatus': 'Draft' });
  });
});

describe('a PNG', () => {
  const kept = [
    chunk('tEXt', 'parameters\0a green kite, caf\xe9'),
    chunk('zTXt', 'Notes\0\0', deflateSync('Second draft')),
    chunk('iTXt', 'Title\0\0\0ja\0', Buffer.from('題名\0凧')),
    chunk('grAb', u32(1, 2)),
  ];
  const gone = [
    chunk('prIV', 'unsafe to copy'),
    chunk('skRf', PLAIN_JPEG),
    chunk('tEXt', 'exif:Orientation\x006'),
  ];
  const place = chunk('tEXt', 'exif:GPSLatitude\x0043/1,19/1,8/1');
  const source = pngWith(...kept, ...gone, place);

  test.each([
    ['keep', [...kept, place]],
    ['no-gps', kept],
    ['strip', []],
  ])('under %s keeps the right chunks', async (metadata, expected) => {
    const { bytes } = await written(source, 'png', { metadata });
    expect([...kept, ...gone, place].filter((one) => bytes.includes(one))).toEqual(expected);
  });

  test('says which text another format has no place for', async () => {
    expect((await written(pngWith(kept[0]), 'jpg')).notices).toEqual([
      expect.stringContaining('PNG text (parameters)'),
    ]);
    expect((await written(pngWith(chunk('tEXt', 'date:create\x002020')), 'jpg')).notices).toEqual(
      [],
    );
  });
});

test('a source with no location loses nothing under no-gps', async () => {
  const note = [
    TAG.exif,
    new Map([[TAG.makerNote, { type: 7, bytes: Buffer.from('private notes') }]]),
  ];
  const source = jpegWith(exifSegment(note, [0xc4a5, ascii('PrintIM')]), segment(0xe4, 'tuning'));
  expect((await written(source, 'jpg', { metadata: 'no-gps' }, [])).bytes).toEqual(source);
  const { bytes } = await written(source, 'jpg', { metadata: 'no-gps' });
  expect(bytes).toEqual((await written(source, 'jpg', { metadata: 'keep' })).bytes);
  expect([bytes.includes('private notes'), bytes.includes('PrintIM')]).toEqual([true, true]);
});

test('EXIF that is too long for JPEG loses only its longest value', async () => {
  const source = tiffFile(greyPage(2, 2, 0, { 18246: [5], 40100: Array(40_000).fill(1) }));
  const { bytes, notices } = await written(source, 'jpg');
  expect(numberOf(readExif((await metadataOf(bytes)).exif).root, 18246)).toBe(5);
  expect(notices).toEqual([expect.stringContaining('too long')]);
});

test('each page of a TIFF keeps its own tags', async () => {
  const source = tiffFile(greyPage(2, 2, 0, { 18246: [5] }), greyPage(2, 2, 9, { 18246: [3] }));
  const { exif, laterPages } = await metadataOf((await written(source, 'tif')).bytes);
  expect([exif, laterPages[0].exif].map((page) => numberOf(readExif(page).root, 18246))).toEqual([
    5, 3,
  ]);
});

test('a clipping path follows a flip, and is named if a crop loses it', async () => {
  const knot = (x, y) => bytesOf([0, 1], ...Array(3).fill(u32(y * 2 ** 24, x * 2 ** 24)));
  const source = jpegWith(
    photoshopSegment(resource(0x7d0, knot(0.25, 0.125)), resource(0x40c, PLAIN_JPEG)),
  );
  for (const extension of ['jpg', 'tif']) {
    const { bytes, notices } = await written(source, extension);
    const { photoshop } = await metadataOf(bytes);
    expect([resourceIn(photoshop, 0x7d0), resourceIn(photoshop, 0x40c), notices]).toEqual([
      knot(0.75, 0.125),
      undefined,
      [],
    ]);
  }
  expect((await written(source, 'jpg', {}, CROP)).notices).toEqual([
    expect.stringContaining('paths'),
  ]);
});

test.skipIf(!hasExiftool)('a GeoTIFF’s pixels stay at their places on the map', async () => {
  const source = fileOf(await picture().tiff({ compression: 'none' }).toBuffer(), 'tif');
  run(
    'exiftool',
    '-overwrite_original',
    '-PixelScale=10 10 0',
    '-ModelTiePoint=0 0 0 500 900 0',
    source,
  );
  const placed = async (operations) => {
    const { bytes, notices } = await written(source, 'tif', { metadata: 'keep' }, operations);
    const { root } = readExif((await metadataOf(bytes)).exif) ?? {};
    const values = [33550, 33922, 34264].map((tag) => fieldOf(root, tag)?.bytes ?? []);
    return [
      ...values.map((field) =>
        [...new Float64Array(Uint8Array.from(field).buffer)].map((value) => value + 0),
      ),
      notices,
    ];
  };
  expect(await placed([{ op: 'invert', values: {} }])).toEqual([
    [10, 10, 0],
    [0, 0, 0, 500, 900, 0],
    [],
    [],
  ]);
  expect(await placed([{ op: 'shrink', values: {} }])).toEqual([
    [20, 20, 0],
    [0, 0, 0, 500, 900, 0],
    [],
    [],
  ]);
  expect((await placed(FLIP))[2].slice(0, 8)).toEqual([-10, 0, 0, 660, 0, -10, 0, 900]);
  expect(await placed(CROP)).toEqual([[], [], [], [expect.stringContaining('GeoTIFF')]]);
});
