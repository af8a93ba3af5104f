import { hexColor, parseCssColor } from '@shared/pixels/color/css-color';
import { formatCurve, parseCurve } from '@shared/pixels/color/curve';
import { formatGradient, parseGradient } from '@shared/pixels/color/gradient';
import { parseAspect } from '@shared/base/geometry/aspect';
import { applies } from '@shared/operations/declaring/parameters';
import { operationNamed } from '@shared/operations/registry';
import { ParsedFiles } from '@shared/planning/parsed-files';
import { expect, test, vi } from 'vitest';

test.each([
  ['color(srgb-linear 0.2159 0 1)', '#8000ff'],
  ['color(display-p3 0.9175 0.2003 0.1386)', '#ff0000'],
  ['color(a98-rgb 0.8586 0 0)', '#ff0000'],
  ['color(prophoto-rgb 0.7022 0.2757 0.1035)', '#ff0000'],
  ['color(rec2020 1 1 1 / 20%)', '#ffffff33'],
  ['color(xyz 0.4124 0.2126 0.0193)', '#ff0000'],
  ['color(xyz-d50 0.9643 1 0.8251)', '#ffffff'],
])('the colour %s', (text, hex) => expect(hexColor(parseCssColor(text))).toBe(hex));

test.each(['0:0/0.25:0.2/1:1', '(0:0, .25:.2, 1:1)', '1:1 0:0 0.25:0.2'])('the curve %s', (text) =>
  expect(formatCurve(parseCurve(text))).toBe('0:0/0.25:0.2/1:1'),
);

test.each(['', '0:0', '0:0/0:1', '0:0/255:255', '0:0/1', '0:0/a:1/1:1'])('%j is no curve', (text) =>
  expect(parseCurve(text)).toBeUndefined(),
);

test.each([
  'black/white/rgb(255 0 0 / 20%)@50%/blue',
  '(black, white, rgba(255, 0, 0, 0.2) 50%, blue)',
  '#00f@100%/#000@0%/#fff@25%/#ff000033@50%',
])('the gradient %s', (text) =>
  expect(formatGradient(parseGradient(text))).toBe(
    '#000000@0%/#ffffff@25%/#ff000033@50%/#0000ff@100%',
  ),
);

test.each(['', 'red', 'red/nothing', 'red/blue@120%', 'red//blue'])('%j is no gradient', (text) =>
  expect(parseGradient(text)).toBeUndefined(),
);

test('aspect ratios', () => {
  expect(['3:2', '3x2', '3 / 2', '1.5'].map(parseAspect)).toEqual([1.5, 1.5, 1.5, 1.5]);
  expect(['', '1:0', '0', 'wide'].filter(parseAspect)).toEqual([]);
});

test('a parameter applies only with the values that it names', () => {
  const { color, width } = operationNamed('resize').parameters;
  expect([
    applies(color, { fit: 'pad' }),
    applies(color, { fit: 'cover' }),
    applies(width, {}),
  ]).toEqual([true, false, true]);
});

test('a file is parsed once for each content', () => {
  const [files, parameter] = [new ParsedFiles(), { parse: vi.fn(({ id }) => id) }];
  expect(['a', 'b', 'a'].map((id) => files.parse(parameter, { id }))).toEqual(['a', 'b', 'a']);
  expect(parameter.parse).toHaveBeenCalledTimes(2);
});
