import { readExif, updateExif, writeExif } from '@main/formats/common/metadata/exif';
import { withoutLocation } from '@main/formats/common/metadata/exif-location';
import { updateIptc } from '@main/formats/common/metadata/iptc';
import { childOf, fieldOf, longs, numbersOf, TAG } from '@main/formats/common/directories/fields';
import { DirectoryReader } from '@main/formats/common/directories/read-directories';
import { writeDirectories } from '@main/formats/common/directories/write-directories';
import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { expect, test } from 'vitest';

const facts = { width: 40, height: 30, orientation: 1 };

test('IPTC loses its places', () => {
  const [city, title] = [
    [0x1c, 2, 90, 0, 1, 65],
    [0x1c, 2, 5, 0, 1, 66],
  ];
  expect([...updateIptc(Uint8Array.of(...city, ...title), false)]).toEqual(title);
});

test.each([true, false])('a maker note stays where it stood, less its preview', (littleEndian) => {
  const note = { type: 7, bytes: Buffer.from('0102ffd8ffdb0909ffd903', 'hex'), offset: 40 };
  const root = new Map([
    [TAG.exif, new Map([[TAG.makerNote, note]])],
    [TAG.gps, new Map([[2, longs(5)]])],
  ]);
  const written = readExif(writeExif(updateExif({ root, littleEndian }, facts))).root;
  const details = childOf(written, TAG.exif);
  expect(fieldOf(details, TAG.makerNote)).toEqual({
    ...note,
    bytes: Buffer.from('0102000000000000000003', 'hex'),
  });
  expect(numbersOf(details, TAG.pixelWidth)).toEqual([40]);
  const placeless = withoutLocation(root);
  expect(placeless.has(TAG.gps) || childOf(placeless, TAG.exif).has(TAG.makerNote)).toBe(false);
});

test('BigTIFF directories read back', () => {
  const chain = [new Map([[256, longs(1, 2, 3)]]), new Map([[256, longs(4, 5)]])];
  const bytes = writeDirectories(chain, { littleEndian: true, bigTiff: true });
  expect(bytes.toString('hex', 0, 8)).toBe('49492b0008000000');
  expect(new DirectoryReader(memoryBytes(bytes)).all().map((page) => numbersOf(page, 256))).toEqual(
    [
      [1, 2, 3],
      [4, 5],
    ],
  );
});
