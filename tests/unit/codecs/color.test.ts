import { readFileSync } from 'node:fs';
import { planColor } from '@main/formats/common/rasters/color-plan';
import { memoryRaster } from '@main/formats/common/rasters/raster';
import { colorOfCodePoints } from '@shared/pixels/color/cicp';
import { DISPLAY_P3, gammaTransfer, SRGB } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { ADOBE_RGB } from '@shared/pixels/color/named-spaces';
import { toLinear } from '@shared/pixels/color/transfer';
import { expect, test } from 'vitest';
import { builtInProfile, wholeFrame } from '../../support/codecs';

const builtIn = async (name) => readFileSync(await builtInProfile(name));

async function planned(declared, values, toSrgb = false) {
  const plan = planColor(declared, toSrgb);
  const data = declared.format === 'u8' ? Uint8Array.from(values) : Uint16Array.from(values);
  const raster = await plan.apply(
    memoryRaster({ width: 1, height: 1, frames: 1, format: declared.format }, data),
  );
  return [...(await wholeFrame(raster)).data];
}

test('the profiles of libvips are recognised', async () => {
  expect(readIccProfile(await builtIn('srgb')).space).toBe(SRGB);
  expect(readIccProfile(await builtIn('p3')).space).toBe(DISPLAY_P3);
});

test('a written profile reads back', () => {
  const ramp = (power) => Array.from({ length: 256 }, (_, level) => (level / 255) ** power);
  const odd = {
    ...ADOBE_RGB,
    name: 'Écran',
    transfer: { kind: 'sampled', channels: [1.5, 2, 2.5].map(ramp) },
  };
  const { description, space } = readIccProfile(writeIccProfile(odd));
  expect(description).toBe('Écran');
  expect(toLinear(space.transfer, 0.5, 2)).toBeCloseTo(0.5 ** 2.5, 4);
  expect(readIccProfile(writeIccProfile(ADOBE_RGB)).space).toBe(ADOBE_RGB);
});

test('Little CMS understands a written profile, at 8 and 16 bits', async () => {
  const declared = { colorModel: 'rgb', icc: writeIccProfile(ADOBE_RGB) };
  const near = (values, scale) =>
    values.map((value) => expect.closeTo(value * scale, -Math.log10(3 * scale)));
  // Adobe RGB (200, 100, 50) by the matrices and curves of the two standards.
  const expected = [227.1, 100.2, 42.4, 128];
  expect(await planned({ ...declared, format: 'u8' }, [200, 100, 50, 128], true)).toEqual(
    near(expected, 1),
  );
  const deep = [200, 100, 50, 128].map((value) => value * 257);
  expect(await planned({ ...declared, format: 'u16' }, deep, true)).toEqual(near(expected, 257));
});

test('grey goes through its curve, and alpha does not', async () => {
  const icc = Buffer.from(writeIccProfile({ ...SRGB, transfer: gammaTransfer(1) }));
  icc.write('GRAY', 16);
  icc.write('kTRC', icc.indexOf('rTRC'));
  expect(await planned({ colorModel: 'grey', format: 'u8', icc }, [128, 128, 128, 128])).toEqual([
    188, 188, 188, 128,
  ]);
});

test('a damaged profile is ignored with a notice', () => {
  const plan = planColor({
    colorModel: 'rgb',
    format: 'u8',
    icc: writeIccProfile(DISPLAY_P3).subarray(0, 150),
  });
  expect([plan.space, plan.icc, plan.notices.length]).toEqual([SRGB, undefined, 1]);
});

test('code points give spaces, and HDR has diffuse white at 1', () => {
  expect(colorOfCodePoints({ primaries: 12, transfer: 13 }).space).toBe(DISPLAY_P3);
  expect(colorOfCodePoints({ primaries: 9, transfer: 16 }).toLight(0.5807)).toBeCloseTo(1, 2);
  expect(colorOfCodePoints({ primaries: 9, transfer: 18 }).toLight(1)).toBeCloseTo(3.774, 2);
});
