import { parseKernel, parseKernelFile } from '@shared/operations/custom/user-kernel';
import { expect, test } from 'vitest';

const PIXEL = 'fn pixel(at: vec2i) -> vec4f { return source(at); }';
const parse = (header) => parseKernel(`${header}\n${PIXEL}`, 'folder/my-kernel.wgsl');
const parameter = (text) => parse(`// @param ${text}`).parameters[0].parameter;

test('a bare function is a kernel, named after its file', () => {
  expect(parse('// @author Someone')).toMatchObject({
    title: 'my-kernel',
    reach: 0,
    parameters: [],
  });
});

test.each([
  ['amount: f32 = 4 range -32..32', { type: 'number', default: 4, min: -32, max: 32 }],
  ['a:f32=.5  range 0. .. 1e1', { default: 0.5, min: 0, max: 10 }],
  [
    'dot_size: i32 = 3 // In pixels.',
    { integer: true, label: 'Dot size', description: 'In pixels.' },
  ],
  ['gain: f32 = 2.0f', { default: 2, slider: [0, 8], min: -1e9 }],
  ['onWhite: bool = true', { type: 'boolean', default: true, label: 'On white' }],
  ['tint: color = rgb(0 0 0 / 50%)', { type: 'color', default: 'rgb(0 0 0 / 50%)' }],
  ['tint: color = "orange"', { default: 'orange' }],
])('reads @param %s', (text, expected) => {
  expect(parameter(text)).toMatchObject(expected);
});

test.each([
  ['// @param amount = 4', /line 1, .*write a parameter as/],
  ['\n// @param a: float = 4', /line 2, .*the types are f32, i32, bool, color/],
  ['// @param a: f32 = 0,5', /"0,5" must be a number/],
  ['// @param a: i32 = 0.5', /"0.5" must be a whole number/],
  ['// @param a: f32 = 9 range 0..1', /9 is outside the range/],
  ['// @param a: f32 = 0 range 1..0', /lower end first/],
  ['// @param a: color = reddish', /must be a CSS colour/],
  ['// @param source: f32 = 1', /cannot be called "source"/],
  ['// @param a: f32 = 1\n// @param a: f32 = 2', /line 2, .*declared twice/],
  ['// @reach -1', /@reach must be a number/],
  ['// @raech 4', /Did you mean @reach/],
  ['/* one\n two */ @group(0) @binding(0) var<storage> a: u32;', /line 2, column 9: .*no bindings/],
  ['var< /* hidden */ workgroup> a: u32;', /no bindings or shared memory/],
  ['// old Mac line\r@compute @workgroup_size(1) fn main() {}', /line 2, .*no entry point/],
  ['enable f16;', /cannot use enable/],
])('refuses %j', (header, message) => {
  expect(() => parse(header)).toThrow(message);
});

test('ignores what is commented out', () => {
  const kernel = parse('/* // @reach 5\n /* second(at) */ @group(0) */');
  expect(kernel).toMatchObject({ reach: 0, readsSecond: false });
});

test('reads files as Windows saves them and as web pages paste them', () => {
  const text = `\ufeff// @name Écho\r\n//\u00a0@reach 3\r\n\u00a0\u00a0${PIXEL}\r\n`;
  for (const encoding of ['utf8', 'utf16le']) {
    const kernel = parseKernelFile({ name: 'k.wgsl', bytes: Buffer.from(text, encoding) });
    expect(kernel).toMatchObject({ title: 'Écho', reach: 3 });
    expect(kernel.code.split('\n')[2]).toBe(`  ${PIXEL}`);
  }
});
