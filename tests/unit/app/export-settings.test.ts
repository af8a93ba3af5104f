import { exportSettingsSchema, exportSize, outputOptionsOf } from '@shared/export/dialog-settings';
import { fileFacts } from '@shared/strings/image-facts';
import { expect, test } from 'vitest';

const options = (settings, canKeep = false) =>
  outputOptionsOf(exportSettingsSchema.parse(settings), canKeep);

test('only the choices that the format uses reach the encoder', () => {
  expect(options({ format: 'png', quality: 10, depth: 16 })).toMatchObject({ depth: 16 });
  expect(options({ format: 'png', quality: 10 })).not.toHaveProperty('quality');
  expect(options({ format: 'png', depth: 32 })).not.toHaveProperty('depth');
  expect(options({ format: 'png', depth: 16, palette: true })).not.toHaveProperty('depth');
  expect(options({ format: 'webp', lossless: true })).not.toHaveProperty('quality');
  expect(options({ format: 'jpeg', lossless: true })).toMatchObject({ quality: 85 });
});

test('a JPEG keeps its compression only when it can', () => {
  const settings = { format: 'jpeg', keepCompression: true };
  expect(options(settings, true)).not.toHaveProperty('quality');
  expect(options(settings, false)).toHaveProperty('quality');
});

test('a scale keeps every side at one pixel or more', () => {
  expect(exportSize({ width: 900, height: 1 }, 0.1)).toEqual({ width: 90, height: 1 });
  expect(exportSize({ width: 900, height: 1 }, 1)).toBeUndefined();
});

test('camera data reads as photographers write it', () => {
  const camera = {
    make: 'NIKON CORPORATION',
    model: 'NIKON D70',
    exposureTime: 0.005,
    fNumber: 5.6,
    iso: 200,
  };
  const info = {
    format: 'jpeg',
    colorModel: 'rgb',
    bytes: 14_034,
    resolution: { x: 72, y: 72 },
    camera,
  };
  expect(Object.fromEntries(fileFacts(info))).toEqual({
    Source: 'JPEG, RGB, 14 kB',
    Resolution: '72 ppi',
    Camera: 'NIKON D70',
    Exposure: '1/200 s, f/5.6, ISO 200',
  });
});
