import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { DecodeError } from '@main/formats/common/bytes/decode-error';
import { identify } from '@main/formats/identify';
import { describeExif } from '@main/formats/common/metadata/describe-exif';
import { writeExif } from '@main/formats/common/metadata/exif';
import { updateIptc } from '@main/formats/common/metadata/iptc';
import {
  RESOURCE,
  resourceIn,
  resourcesWithIptc,
} from '@main/formats/common/metadata/photoshop-resources';
import { revise } from '@main/formats/common/metadata/revise';
import { closeAll } from '@main/formats/common/rasters/raster';
import { readFlat } from '@main/formats/read-flat';
import { DISPLAY_P3 } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { expect, test } from 'vitest';
import {
  bmpFile,
  greyPage,
  littleEndian,
  radianceFile,
  svgFile,
  tiffFile,
} from '../../support/built-files';
import { toSharp } from '../../support/codecs';
import { randomPixels, seededRandom } from '../../support/pictures';

/** Set FUZZ_ROUNDS for a longer run. */
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 120);
const DECODED_PIXELS = 2 ** 14;

function* mutations(original) {
  const random = seededRandom(original.length);
  const below = (limit) => Math.floor(random() * limit);
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = Buffer.from(original);
    for (let changes = 1 + below(4); changes > 0; changes--) {
      bytes[below(bytes.length)] = [0, 1, 128, 255, below(20), below(256)][below(6)];
    }
    yield round % 6 === 0 ? bytes.subarray(0, below(bytes.length)) : bytes;
  }
}

const tagged = (format) =>
  toSharp(randomPixels(6, 4))
    .withExif({ IFD0: { Make: 'Maker' }, IFD3: { GPSLatitude: '1/1 2/1 3/1' } })
    .withXmp(
      '<x:xmpmeta><a exif:GPSLatitude="1"><xmp:Thumbnails>A</xmp:Thumbnails></a></x:xmpmeta>',
    )
    .toFormat(format)
    .toBuffer();
const palette = [
  [1, 2, 3],
  [4, 5, 6],
];
const bitmap = bmpFile({ width: 2, height: 2, bits: 1, palette, data: Buffer.alloc(8) }).subarray(
  14,
);
const planes = {
  256: [3],
  257: [2],
  258: [16],
  262: [2],
  277: [3],
  284: [2],
  317: [2],
  322: [16],
  323: [2],
  339: [2],
};

const SEEDS = {
  ...Object.fromEntries(
    await Promise.all(
      ['png', 'jpeg', 'webp', 'avif', 'gif'].map(async (name) => [name, await tagged(name)]),
    ),
  ),
  'BMP with runs': bmpFile({
    width: 6,
    height: 2,
    bits: 4,
    compression: 2,
    palette,
    data: [3, 1, 0, 3, 1, 16, 0, 0, 0, 2, 1, 0, 0, 1],
  }),
  'BMP with masks': bmpFile({
    width: 2,
    height: 1,
    bits: 16,
    header: 124,
    compression: 3,
    masks: [3, 12, 48, 192],
    data: [1, 2, 3, 4],
  }),
  ico: Buffer.concat([
    littleEndian([2, 0], [2, 1], [2, 1], [4, 0x102], [2, 1], [2, 1], [4, bitmap.length], [4, 22]),
    bitmap,
  ]),
  tiff: tiffFile(
    { tags: planes, chunks: [1, 2, 3].map((level) => Buffer.alloc(64, level)) },
    greyPage(2, 2, 9),
  ),
  hdr: radianceFile(
    '-Y 2 +X 8',
    [2, 2, 0, 8, 136, 1, 136, 2, 2, 0, 9, 134, 0, 136, 131, 9, 9, 9, 128, 1, 1, 1, 7],
  ),
  svg: svgFile(`<style>@media screen{:root{--c:light-dark(red,blue)}} g>.a{fill:var(--c,red)}</style>
    <g><rect id="r" class="a" width="calc(2px + 1mm)" height="5"/></g><use href="#r" style="--c:teal"/>
    <text x="1 5">ab</text><image href="data:image/gif;base64,R0lGODlhAQABAAAAACw="/>
    <foreignObject width="9" height="9"><p style="font:5px serif;margin:1px">a <b>b</b></p></foreignObject>`),
};

/** Whether it could be read. Anything but a `DecodeError` is a fault. */
async function tryReading(bytes) {
  try {
    const source = memoryBytes(bytes);
    const { format } = identify(source, 'file');
    if (!format) return false;
    const header = await readFlat(source, format);
    describeExif(header.metadata);
    const revision = { ...header, ...header.metadata, orientation: 1, originalSize: header };
    const { exif } = revise(header.metadata, { ...revision, keepLocation: false }, new Set());
    if (exif) writeExif(exif);
    if (header.width * header.height <= DECODED_PIXELS)
      await closeAll(await header.decode(undefined));
    return true;
  } catch (error) {
    if (error instanceof DecodeError) return false;
    throw new Error(`Unexpected failure on ${bytes.toString('hex')}`, { cause: error });
  }
}

test.each(Object.keys(SEEDS))('a mangled %s is read or refused', async (name) => {
  expect(await tryReading(SEEDS[name])).toBe(true);
  const outcomes = new Set();
  for (const bytes of mutations(SEEDS[name])) outcomes.add(await tryReading(bytes));
  expect(outcomes).toEqual(new Set([true, false]));
});

test('a mangled profile gives finite numbers or no space', () => {
  for (const bytes of mutations(writeIccProfile(DISPLAY_P3))) {
    expect(JSON.stringify(readIccProfile(bytes)?.space ?? {})).not.toContain('null');
  }
});

test('mangled IPTC never grows', () => {
  for (const bytes of mutations(
    resourcesWithIptc({ iptc: Uint8Array.of(0x1c, 2, 5, 0, 2, 65, 66) }),
  )) {
    expect(
      updateIptc(resourceIn(bytes, RESOURCE.iptc) ?? bytes, false)?.length ?? 0,
    ).toBeLessThanOrEqual(bytes.length);
  }
});
