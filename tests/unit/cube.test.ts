import { UserError } from '@shared/base/errors';
import { parseCube } from '@shared/operations/color/cube';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const parse = (text, encoding = 'utf8') => parseCube('look.cube', Buffer.from(text, encoding));
const PLAIN = 'LUT_1D_SIZE 2\nDOMAIN_MAX 1 2 3\n0 0.25 -0.5\n1 1.5 1\n';

test('a table keeps its domain and its values beyond 0..1', () => {
  expect(parse(PLAIN)).toEqual({
    curves: { size: 2, low: [0, 0, 0], high: [1, 2, 3] },
    cube: undefined,
    values: Float32Array.of(0, 0.25, -0.5, 1, 1.5, 1),
  });
});

test.each([
  ['Windows line ends', PLAIN.replaceAll('\n', '\r\n')],
  ['old Mac line ends', PLAIN.replaceAll('\n', '\r')],
  ['tabs and indents', PLAIN.replaceAll(' ', '\t').replaceAll('\n', ' \n\n  ')],
  ['a byte order mark', `\uFEFF${PLAIN}`],
  ['UTF-16', `\uFEFF${PLAIN}`, 'utf16le'],
  ['an unquoted title in Latin-1', `TITLE Café 2 #1\n${PLAIN}`, 'latin1'],
  ['comments anywhere', PLAIN.replaceAll('\n', ' # note\n# more\n')],
  [
    'other ways to write numbers',
    PLAIN.replace('0.25', '+.25').replace('1.5', '15E-1').toLowerCase(),
  ],
])('%s make no difference', (_, text, encoding = 'utf8') =>
  expect(parse(text, encoding)).toEqual(parse(PLAIN)),
);

test.each([
  ['', 'line 1: LUT_1D_SIZE or LUT_3D_SIZE must come first'],
  ['# note\nLUT_3D_SIZE 4000\n0 0 0', 'line 2: LUT_3D_SIZE must be a whole number from 2 to 129'],
  ['LUT_3D_SIZE 2\n0 0 0\n', 'line 2: the file ends after 1 of its 8 entries'],
  [`${PLAIN}0 0 0`, 'line 5: there are more than the 2 entries'],
  [PLAIN.replace('0.25', '0,25'), 'line 3: "0,25" is not a usable number. Use a point'],
  [PLAIN.replace('1 1.5', 'nan 1.5'), 'line 4: "nan" is not a usable number'],
  [PLAIN.replace('1.5', '1e99'), 'line 4: "1e99"'],
  [PLAIN.replace(' 1.5', ''), 'line 4: an entry needs 3 numbers, not 2'],
  [PLAIN.replace('1 2 3', '1 0 3'), 'line 2: the input range must end above'],
  [`LUT_1D_SIZE 2\n${PLAIN}`, 'line 2: LUT_1D_SIZE is given twice'],
  [`${PLAIN}LUT_3D_SIZE 2`, 'line 5: LUT_3D_SIZE must come before the entries'],
  [`Size 2\n${PLAIN}`, 'line 1: "Size" is not a keyword'],
])('%j is refused', (text, message) => expect(() => parse(text)).toThrow(`look.cube, ${message}`));

test('video range is converted on the way into the first table and out of the last', () => {
  const [black, white] = [64 / 1023, 940 / 1023].map((value) => `${value} ${value} ${value}\n`);
  const header = 'LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n';
  const { curves, cube, values } = parse(header + (black + white).repeat(5));
  const position = (input) => (input - curves.low[0]) / (curves.high[0] - curves.low[0]);
  const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 6));
  expect([position(0), position(1)]).toEqual(near(64 / 1023, 940 / 1023));
  expect([cube.low[0], cube.high[0]]).toEqual([0, 1]);
  expect([values[0], values[6], values[9]]).toEqual(near(64 / 1023, 0, 1));
});

test('a damaged file gives a whole, finite table or an error that names a line', () => {
  const valid = `LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n${'0.5 1 0\n'.repeat(10)}`;
  const scrap = fc.oneof(
    fc.string({ maxLength: 3, unit: 'binary' }),
    fc.constantFrom('\n', ' ', '#', '9', '-', 'e9', '.', ''),
  );
  const damage = fc.array(fc.tuple(fc.nat(valid.length), fc.nat(4), scrap), { maxLength: 3 });
  const property = fc.property(damage, (changes) => {
    const text = changes.reduce(
      (whole, [at, cut, added]) => whole.slice(0, at) + added + whole.slice(at + cut),
      valid,
    );
    let lut;
    try {
      lut = parse(text);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      expect(error.message).toMatch(/^look\.cube, line \d+: /);
      return;
    }
    expect(lut.values.length).toBe(3 * ((lut.curves?.size ?? 0) + (lut.cube?.size ?? 0) ** 3));
    expect(lut.values.every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
