import {
  exportSettingsSchema,
  exportSize,
  setUpExport,
} from '@shared/files/output/dialog-settings';
import { fileFacts } from '@shared/files/formats/image-facts';
import { describe, expect, test } from 'vitest';

const picture = { width: 40, height: 30, opaque: true, frames: 1, unedited: false };
const from = (format, encoding = {}, more = {}) => ({
  ...picture,
  info: { format, depth: 8, hasAlpha: true, encoding },
  ...more,
});
const options = (chosen, subject = from('bmp')) => setUpExport(subject, {}, chosen).options;

test('only the choices that the format uses reach the encoder', () => {
  expect(options({ format: 'png', quality: 10, depth: 16 })).toMatchObject({ depth: 16 });
  expect(options({ format: 'png', quality: 10 })).not.toHaveProperty('quality');
  expect(options({ format: 'png', depth: 32 })).not.toHaveProperty('depth');
  expect(options({ format: 'png', depth: 16, palette: true })).not.toHaveProperty('depth');
  expect(options({ format: 'webp', lossless: true })).not.toHaveProperty('quality');
  expect(options({ format: 'jpeg', lossless: true })).toMatchObject({ quality: 85 });
});

test('an unedited JPEG is not compressed again, unless that is asked for', () => {
  const jpeg = from('jpeg', { quality: 97 }, { unedited: true });
  expect(options({ quality: 50 }, jpeg)).not.toHaveProperty('quality');
  expect(options({ keepCompression: false }, jpeg)).toMatchObject({ quality: 97 });
  expect(options({ quality: 50, scale: 0.5 }, jpeg)).toMatchObject({ quality: 50 });
});

describe('what is remembered', () => {
  // Version 1 stored every setting, chosen or not.
  const remembered = exportSettingsSchema.parse({
    ...{ quality: 85, lossless: false, palette: false, progressive: false, chroma: '4:2:0' },
    ...{ metadata: 'keep', keepCompression: false, depth: 8, numbered: false, scale: 1 },
  });

  test.each([
    ['webp', { lossless: true }],
    ['jpeg', { quality: 100, chroma: '4:4:4', progressive: true }],
    ['png', { palette: true }],
    ['tiff', {}],
    ['bmp', {}],
  ])('leaves %s its own encoding, and keeps no location', (format, encoding) => {
    const { settings, options } = setUpExport(from(format, encoding), remembered, {});
    expect(settings).toMatchObject({ format, ...encoding, keepCompression: true });
    expect(options).toEqual({ format, toSrgb: false });
  });

  test('serves for another format, and a choice outranks the source', () => {
    const [source, last] = [from('webp', { lossless: true }), { quality: 60, metadata: 'strip' }];
    expect(setUpExport(source, last, { format: 'jpeg' }).options).toMatchObject(last);
    expect(setUpExport(source, last, { lossless: false }).options.lossless).toBe(false);
  });

  test('does not start from a format that would lose frames or transparency', () => {
    const start = (subject) => setUpExport(subject, { format: 'jpeg' }, {}).settings.format;
    expect(start(from('png'))).toBe('jpeg');
    expect(start(from('png', {}, { opaque: false }))).toBe('png');
    expect(start(from('gif', {}, { frames: 3 }))).toBe('gif');
    expect(start(from('jpeg', {}, { frames: 3 }))).toBe('webp');
  });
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
