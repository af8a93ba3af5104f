import { longs, shorts } from '@main/formats/common/directories/fields';
import { writeDirectories } from '@main/formats/common/directories/write-directories';

/** Rows of sites. */
export const PATTERNS = {
  rggb: ['RG', 'GB'],
  grbg: ['GR', 'BG'],
  gbrg: ['GB', 'RG'],
  bggr: ['BG', 'GR'],
  xTrans: ['GGRGGB', 'GGBGGR', 'BRGRBG', 'GGBGGR', 'GGRGGB', 'RBGBRG'],
};

/** From XYZ, for a camera whose colours are those of sRGB. */
export const SRGB_CAMERA = [
  3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.204, 1.057,
];

export const bytes = (values) => ({ type: 1, bytes: Buffer.from(values) });
export const ascii = (text) => ({ type: 2, bytes: Buffer.from(`${text}\0`) });
const fractions = (type, values) => ({
  type,
  bytes: Buffer.from(Int32Array.from(values.flatMap((one) => [Math.round(one * 1e5), 1e5])).buffer),
});
export const ratios = (...values) => fractions(5, values);
export const signedRatios = (...values) => fractions(10, values);

/** Fields by tag. One that is undefined is left out. */
export const directory = (fields) =>
  new Map(Object.entries(fields).flatMap(([tag, field]) => (field ? [[Number(tag), field]] : [])));

/** A scene for `dngFile`: 8-bit RGBA pixels, whose values are taken for sRGB unless `curve` is given. */
export function sceneOf({ width, data }, curve = undefined) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const levels = Array.from({ length: 256 }, (_, level) => (curve ?? linear)(level / 255));
  return (x, y, color) => levels[data[(y * width + x) * 4 + color]];
}

/**
 * A DNG, laid out as cameras do: a preview first, and the sensor's data below it. Each side must be
 * at least 22.
 *
 * `scene(x, y, color)` is the linear light at a site of the active area, once it is white-balanced.
 * `pattern` is from `PATTERNS`, or `linear` or `mono`. `black` is a level, or one for each of 2 × 2
 * sites. `margin` is the masked sites left and above. `preview` is a JPEG with its `width` and
 * `height`. `tags`, `exif` and `sensorTags` add fields by number.
 */
export function dngFile({
  width,
  height,
  scene,
  pattern = PATTERNS.rggb,
  black = 0,
  white = 65535,
  neutral = [1, 1, 1],
  matrix = SRGB_CAMERA,
  margin = [0, 0],
  orientation = 1,
  make = 'Lozenge',
  model = 'Test',
  preview = undefined,
  tags = {},
  exif = undefined,
  sensorTags = {},
}) {
  const filtered = Array.isArray(pattern);
  const samples = pattern === 'linear' ? 3 : 1;
  const colors = filtered
    ? pattern.map((row) => [...row].map((one) => 'RGBC'.indexOf(one)))
    : [[0]];
  const blacks = [black].flat();
  const [left, top] = margin;
  const stride = (left + width) * samples;
  const readings = new Uint16Array(stride * (top + height)).fill(blacks[0]);
  const range = white - Math.min(...blacks);
  for (let y = 0; y < height; y++) {
    const row = colors[y % colors.length];
    for (let x = 0; x < width; x++) {
      const dark = blacks[((y & 1) * 2 + (x & 1)) % blacks.length];
      for (let sample = 0; sample < samples; sample++) {
        const color = sample + row[x % row.length];
        const level = Math.round(dark + scene(x, y, color) * neutral[color] * range);
        readings[(top + y) * stride + (left + x) * samples + sample] = Math.min(level, white);
      }
    }
  }

  const data = Buffer.from(readings.buffer);
  const shown = preview ?? { width: 2, height: 2, jpeg: Buffer.alloc(12, 200) };
  const picture = (size, bits, start, length) => ({
    256: longs(size.width),
    257: longs(size.height),
    258: shorts(...bits),
    259: shorts(1),
    273: longs(start),
    277: shorts(bits.length),
    278: longs(size.height),
    279: longs(length),
    284: shorts(1),
  });
  const head = (start, sensorAt) =>
    writeDirectories([
      directory({
        ...picture(shown, [8, 8, 8], start, shown.jpeg.length),
        254: longs(1),
        259: shorts(preview ? 7 : 1),
        262: shorts(preview ? 6 : 2),
        271: ascii(make),
        272: ascii(model),
        274: shorts(orientation),
        330: longs(sensorAt),
        34665: exif && directory(exif),
        50706: bytes([1, 4, 0, 0]),
        50708: ascii(`${make} ${model}`),
        ...(pattern !== 'mono' && {
          50721: signedRatios(...matrix),
          50728: ratios(...neutral),
          50778: shorts(21),
        }),
        ...tags,
      }),
      directory({
        ...picture(
          { width: left + width, height: top + height },
          Array(samples).fill(16),
          start + shown.jpeg.length,
          data.length,
        ),
        254: longs(0),
        262: shorts(filtered ? 32803 : 34892),
        ...(filtered && {
          33421: shorts(colors.length, colors[0].length),
          33422: bytes(colors.flat()),
        }),
        50713: blacks.length > 1 && shorts(2, 2),
        50714: longs(...(blacks.length > 1 ? blacks : Array(samples).fill(black))),
        50717: longs(...Array(samples).fill(white)),
        50829: longs(top, left, top + height, left + width),
        ...sensorTags,
      }),
    ]);
  // The second directory is written as a page, and then made the first one's child instead.
  const draft = head(0, 0);
  const link = 10 + draft.readUInt16LE(8) * 12;
  const whole = head(draft.length, draft.readUInt32LE(link));
  whole.writeUInt32LE(0, link);
  return Buffer.concat([whole, shown.jpeg, data]);
}
