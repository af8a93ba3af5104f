import { deflateSync } from 'node:zlib';
import { readImageInfo } from '@main/formats';
import { XMP_PREFIX } from '@main/formats/jpeg/segments';
import { holdsLocation } from '@main/formats/common/metadata/location';
import { xmpSegments } from '@main/formats/jpeg/xmp-segments';
import { longs, TAG } from '@main/formats/common/directories/fields';
import { gifEnd } from '@main/formats/gif/write-metadata';
import { jpegWithoutLocation } from '@main/formats/jpeg/without-location';
import { describe, expect, test } from 'vitest';
import { messagesOf, Notices } from '@shared/base/notices';
import { greyPage, tiffFile } from '../../support/built-files';
import { exiftool, fileOf, hasExiftool, run } from '../../support/codecs';
import {
  ascii,
  box,
  bytesOf,
  chunk,
  dataset,
  exifOf,
  exifSegment,
  FRAMES,
  gpsAt,
  jpegWith,
  listing,
  metadataOf,
  packet,
  photoshopSegment,
  picture,
  PLAIN_JPEG,
  PLAIN_PNG,
  pngWith,
  resource,
  samsungTrailer,
  segment,
  u32,
  videoWith,
  xmpSegment,
} from '../../support/metadata';
import { seededRandom } from '../../support/pictures';

const TITLE = '<dc:title>GPS City</dc:title>';
const XYZ = box('\xa9xyz', [0, 18, 0x15, 0xc7], '+43.3188+011.3308/');
const GAIN_MAP_XMP = 'xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:GainMapMax="2"';
const withXmp = (body, attributes) => jpegWith(xmpSegment(packet(TITLE + body, attributes)));
const utf16 = (swap) => {
  const text = Buffer.from(`\uFEFF${packet(`${TITLE}<app:City>Siena</app:City>`)}`, 'utf16le');
  return jpegWith(segment(0xe1, XMP_PREFIX, swap ? text.swap16() : text));
};
const withNote = (bytes) =>
  jpegWith(exifSegment([TAG.exif, new Map([[TAG.makerNote, { type: 7, bytes }]])]));
const nikonNote = (place) =>
  bytesOf('Nikon\0\x02\x10\0\0', exifOf([0x39, { type: 7, bytes: bytesOf('0100\0', place) }]));
const rawProfile = (name, data) =>
  chunk(
    'zTXt',
    `Raw profile type ${name}\0\0`,
    deflateSync(`\n${name}\n${data.length}\n${data.toString('hex')}\n`),
  );
const noise = (length) => Buffer.from(Array.from({ length }, (_, at) => (at * at) % 251));

async function cleaned(jpeg) {
  const losses = new Notices();
  const bytes = jpegWithoutLocation(jpeg, await metadataOf(jpeg), losses);
  return { bytes, losses: messagesOf(losses), metadata: await metadataOf(bytes) };
}

const IN_XMP = {
  'an attribute under any prefix': withXmp('', `e:GPSLatitude='43,19N'`),
  'an element in a default namespace': withXmp('<City xmlns="urn:a">Siena</City>'),
  'character data': withXmp('<app:City><![CDATA[</app:City>Siena]]></app:City>'),
  'a struct in an array': withXmp(
    '<app:Shots><rdf:Seq><rdf:li><rdf:Description app:TargetLat="43.3188"/></rdf:li></rdf:Seq></app:Shots>',
  ),
  'a namespace spelt with an entity': withXmp(
    '',
    'xmlns:c="http://developer.sonyericsson.com/c&#101;ll/1.0/" c:lac="43.3188"',
  ),
  'a keyword': withXmp(
    '<dc:subject><rdf:Bag><rdf:li>geo:lat=43.3188</rdf:li></rdf:Bag></dc:subject>',
  ),
  'a comment': withXmp('<!-- City: Siena -->'),
  'UTF-16': utf16(false),
  'big-endian UTF-16': utf16(true),
};
const IN_JPEG = {
  'a damaged packet': withXmp('<app:City>Siena & Pisa'),
  'an entity of the packet’s own': jpegWith(
    xmpSegment(`<!DOCTYPE x [<!ENTITY a "Siena">]>${packet('<app:City>&a;</app:City>')}`),
  ),
  'a second packet': jpegWith(xmpSegment(packet('')), xmpSegment(packet('', 'app:City="Siena"'))),
  'extended XMP': jpegWith(
    ...xmpSegments(
      packet(''),
      packet(`<app:Pad>${'a'.repeat(70_000)}</app:Pad><app:City>Siena</app:City>`),
    ).map(({ marker, data }) => segment(marker, data)),
  ),
  IPTC: jpegWith(photoshopSegment(resource(0x404, dataset(0x25a, 'Siena')))),
  'EXIF among Photoshop’s resources': jpegWith(
    photoshopSegment(resource(0x422, exifOf(gpsAt(43)))),
  ),
  'a second block of EXIF': jpegWith(exifSegment([TAG.make, ascii('Box')]), exifSegment(gpsAt(43))),
  'a description': jpegWith(exifSegment([TAG.description, ascii('43°19′08″N 11°19′51″E')])),
  'a comment': jpegWith(segment(0xfe, 'Lat: 43.3188, Lon: 11.3308')),
  'a maker’s segment': jpegWith(segment(0xe5, '{"latitude": 43.3188}')),
  'Nikon’s note': withNote(nikonNote('ITA\x02Siena')),
  'Panasonic’s note': withNote(
    bytesOf('Panasonic\0\0\0', [1, 0, 0x6d, 0, 7, 0, 4, 0, 0, 0], 'Pisa'),
  ),
  'a segment after the scan': bytesOf(
    PLAIN_JPEG.subarray(0, -2),
    exifSegment(gpsAt(43)),
    [0xff, 0xd9],
  ),
  'a gain map': listing([], jpegWith(exifSegment(gpsAt(43)), xmpSegment(packet('', GAIN_MAP_XMP)))),
  'a video': bytesOf(PLAIN_JPEG, videoWith(box('udta', XYZ))),
  'Samsung’s country': bytesOf(PLAIN_JPEG, samsungTrailer([0xaa1, 'MCC_Data', '222'])),
  'an unknown trailer': bytesOf(PLAIN_JPEG, 'GPS: 43.3188, 11.3308'),
};
const gif = await picture().gif().toBuffer();
const webp = await picture().webp().toBuffer();
const avif = await picture().avif({ effort: 0 }).toBuffer();
const ELSEWHERE = {
  'ImageMagick’s PNG text': pngWith(chunk('tEXt', 'exif:GPSLatitude\x0043/1,19/1,8/1')),
  'compressed PNG text': pngWith(
    chunk('iTXt', 'Location\0\x01\0it\0Luogo\0', deflateSync('Siena')),
  ),
  'a raw EXIF profile': pngWith(rawProfile('exif', bytesOf('Exif\0\0', exifOf(gpsAt(43))))),
  'a raw profile beside the chunk': pngWith(
    rawProfile('exif', exifOf(gpsAt(43))),
    chunk('eXIf', exifOf()),
  ),
  'a raw IPTC profile': pngWith(rawProfile('iptc', dataset(0x25a, 'Siena'))),
  'a raw XMP profile': pngWith(rawProfile('xmp', Buffer.from(packet('', 'app:City="Siena"')))),
  'a private chunk': pngWith(chunk('prIV', exifOf(gpsAt(43)))),
  'what follows a PNG': bytesOf(PLAIN_PNG, exifOf(gpsAt(43))),
  'a later page': tiffFile(greyPage(2, 2, 0), greyPage(2, 2, 0, { 33922: [0, 0, 0, 11, 43, 0] })),
  'a reduced copy of a page': tiffFile(
    greyPage(2, 2, 0),
    greyPage(1, 1, 0, { 254: [1], 33550: [1, 1, 0] }),
  ),
  'a GIF’s XMP': bytesOf(gif.subarray(0, -1), gifEnd({ xmp: packet('', 'app:City="Siena"') })),
  'what follows a WebP': bytesOf(webp, exifOf(gpsAt(43))),
  'an AVIF’s video': bytesOf(avif, box('mpvd', videoWith(box('udta', XYZ)))),
};
const PLACELESS = {
  'a receiver with no fix': jpegWith(exifSegment(gpsAt(0))),
  'empty properties': withXmp('<app:City/>', 'e:GPSVersionID="2.3.0.0"'),
  'names that only look like places': withXmp(
    '<e:SubjectLocation>4</e:SubjectLocation><app:AltTextAccessibility>Hill</app:AltTextAccessibility>' +
      '<app:CiAdrCity>Pisa</app:CiAdrCity><app:Template>Long</app:Template>',
  ),
  'a damaged packet with no place in it': jpegWith(xmpSegment(packet('<dc:title>Salt & pepper'))),
  'a note with no place in it': withNote(nikonNote(Buffer.alloc(12))),
  'a caption': jpegWith(segment(0xfe, 'Siena at 10.30, f/2.8 +0.333 EV')),
  'a video': bytesOf(PLAIN_JPEG, videoWith(box('udta', box('\xa9mak', 'Box')))),
  GIF: gif,
  WebP: webp,
  AVIF: avif,
};

test.each(Object.entries(IN_XMP))('XMP loses the location in %s, and no more', async (_, jpeg) => {
  expect(holdsLocation(await metadataOf(jpeg))).toBe(true);
  const { metadata, losses } = await cleaned(jpeg);
  expect(metadata.xmp).toContain(TITLE);
  expect(metadata.xmp).not.toMatch(/Siena|43[.,]\d/);
  expect([holdsLocation(metadata), losses]).toEqual([false, []]);
});

test.each(Object.entries(IN_JPEG))('a JPEG loses the location in %s', async (_, jpeg) => {
  expect(holdsLocation(await metadataOf(jpeg))).toBe(true);
  const { bytes, metadata } = await cleaned(jpeg);
  expect(holdsLocation(metadata)).toBe(false);
  expect(bytes.toString('latin1')).not.toMatch(/Siena|Pisa|43\.3188|MCC_Data222/);
  expect(bytes.includes(longs(43, 1).bytes)).toBe(false);
});

test.each(Object.entries(ELSEWHERE))('a location is found in %s', async (_, file) => {
  expect(holdsLocation(await metadataOf(file))).toBe(true);
});

test.each(Object.entries(PLACELESS))('no location is found in %s', async (_, file) => {
  expect(holdsLocation(await metadataOf(file))).toBe(false);
});

describe('what follows a JPEG’s picture', () => {
  const located = exifSegment(gpsAt(43));
  const gainMap = jpegWith(located, xmpSegment(packet('', `${GAIN_MAP_XMP} app:City="Siena"`)));
  const keyed = box(
    'meta',
    box('hdlr', u32(0, 0), 'mdta'),
    box(
      'keys',
      u32(0, 2),
      box('mdta', 'com.android.version'),
      box('mdta', 'com.apple.quicktime.location.name'),
    ),
    box(
      'ilst',
      box(u32(1), box('data', u32(1, 0), '14')),
      box(u32(2), box('data', u32(1, 0), 'Siena')),
    ),
  );
  const video = videoWith(box('udta', XYZ), keyed);
  const motion = xmpSegment(
    packet('', 'xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" GCamera:MotionPhoto="1"'),
  );
  const phone = bytesOf(listing([located, motion, segment(0xe4, noise(300))], gainMap), video);
  const samsung = bytesOf(
    jpegWith(located),
    samsungTrailer(
      [0xaa1, 'MCC_Data', '222'],
      [0xa01, 'Image_UTC_Data', '1700000000000'],
      [0xa30, 'MotionPhoto_Data', video],
    ),
  );

  test.each([
    [['gain map', 'video'], phone],
    [['video'], samsung],
    [['other pictures'], listing([], jpegWith(located), 0x20002)],
    [
      ['depth map'],
      bytesOf(PLAIN_JPEG, samsungTrailer([0xab1, 'DualShot_DepthMap_1', noise(2000)])),
    ],
    [['depth map'], withXmp('', 'xmlns:d="http://ns.google.com/photos/1.0/depthmap/" d:Data="AA"')],
    [['other data'], bytesOf(PLAIN_JPEG, noise(2000))],
    [[], listing([], PLAIN_JPEG, 0x10001)],
    [[], bytesOf(PLAIN_JPEG, Buffer.alloc(5000))],
    [['video'], ELSEWHERE['an AVIF’s video']],
  ])('is known to be %j', async (attachments, file) => {
    expect((await metadataOf(file)).attachments).toEqual(attachments);
  });

  test('is searched in a file that is not read whole', async () => {
    const padding = Array.from({ length: 5 }, () => segment(0xe4, Buffer.alloc(60_000)));
    const files = [
      listing(padding, gainMap),
      bytesOf(jpegWith(...padding), video),
      jpegWith(...padding),
    ];
    const infos = await Promise.all(files.map((file) => readImageInfo(fileOf(file, 'jpg'))));
    expect(infos.map(({ hasLocation }) => hasLocation)).toEqual([true, true, false]);
  });

  test.skipIf(!hasExiftool)('still works without its location', async () => {
    const [one, other] = [await cleaned(phone), await cleaned(samsung)];
    expect([one.losses, other.losses]).toEqual([[], []]);
    expect(one.metadata.xmp).toContain('MotionPhoto="1"');
    const path = fileOf(one.bytes, 'jpg');
    const parts = [
      fileOf(run('exiftool', '-b', '-MPImage2', path), 'jpg'),
      fileOf(one.bytes.subarray(-video.length), 'mp4'),
      fileOf(other.bytes, 'jpg'),
    ];
    const [map, film, record, before] = exiftool(...parts, fileOf(video, 'mp4'));
    expect(before).toMatchObject({
      'QuickTime:LocationName': 'Siena',
      'Composite:GPSLatitude': 43.3188,
    });
    expect(map).toMatchObject({ 'XMP:GainMapMax': 2, 'File:FileSize': gainMap.length });
    expect(film).toMatchObject({
      'QuickTime:AndroidVersion': 14,
      'QuickTime:MediaDataSize': FRAMES.length,
    });
    expect(Object.keys(record)).toEqual(
      expect.arrayContaining(['MakerNotes:TimeStamp', 'MakerNotes:EmbeddedVideoFile']),
    );
    const names = [map, film, record].flatMap(Object.keys);
    expect(names.filter((name) => /GPS|City|Location|MCC|Warning/.test(name))).toEqual([]);
  });

  test('is dropped and named if it cannot be cleaned', async () => {
    const track = ['stbl', 'minf', 'mdia', 'trak'].reduce(
      (inner, type) => box(type, inner),
      box('stsd', u32(0, 1), box('camm')),
    );
    const tracked = await cleaned(bytesOf(listing([motion], gainMap), videoWith(track)));
    expect(tracked.losses).toEqual([expect.stringContaining('original’s video,')]);
    expect(tracked.metadata.attachments).toEqual(['gain map']);
    expect(tracked.metadata.xmp).not.toContain('MotionPhoto');

    const unknown = await cleaned(bytesOf(jpegWith(located), noise(2000)));
    expect(unknown.losses).toEqual([expect.stringContaining('other data')]);
    expect(unknown.bytes.subarray(-2)).toEqual(Buffer.of(0xff, 0xd9));
  });

  test('is cleaned however it is mangled', async () => {
    const random = seededRandom(1);
    for (const [round, seed] of Array(50).fill([phone, samsung]).flat().entries()) {
      const file = Buffer.from(seed);
      const from = file.indexOf(PLAIN_JPEG.subarray(-20)) + 20;
      const frames = file.indexOf(FRAMES);
      for (let count = 0; count < 6; count++) {
        const at = from + Math.floor(random() * (file.length - from - FRAMES.length));
        file[at < frames ? at : at + FRAMES.length] = random() * 256;
      }
      const { bytes, metadata } = await cleaned(file);
      expect(
        [holdsLocation(metadata), bytes.includes('+43.3188+011.3308')],
        `round ${round}`,
      ).toEqual([false, false]);
    }
  });
});
