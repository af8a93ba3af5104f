import { withoutDeadBranches } from '@shared/engine/dead-branches';
import { expect, test } from 'vitest';

const CONSTANTS = 'const ON = true; const OFF = false; const TAPS = 4; const HALF = TAPS / 2;';
const shader = (body) => `fn f(x: i32) -> vec2<f32> { ${body} }\n${CONSTANTS}`;

test.each([
  ['if OFF { a(); } b();', 'if OFF {} b();'],
  [
    'if ON { a(); } else if x > 0 { b(); } else { c(); }',
    'if ON { a(); } else if x > 0 {} else {}',
  ],
  [
    'if x > 0 { a(); } else if !ON { b(); } else { c(); }',
    'if x > 0 { a(); } else if !ON {} else { c(); }',
  ],
  ['if TAPS == 2 { a(); } if TAPS >= 4 { b(); }', 'if TAPS == 2 {} if TAPS >= 4 { b(); }'],
  ['if x > 0 && OFF { a(); }', 'if x > 0 && OFF {}'],
  ['if x > 0 || ON { a(); } else { b(); }', 'if x > 0 || ON { a(); } else {}'],
  ['if ON { if OFF { a(); } }', 'if ON { if OFF {} }'],
  [
    'if OFF { return a(); } else { return b(); }',
    'if OFF {return vec2<f32>();} else { return b(); }',
  ],
  ['if OFF {\n a(); // }\n}', 'if OFF {\n\n}'],
  ['if OFF { loop { continuing { break if OFF; } } }', 'if OFF {}'],
])('%j loses what cannot run', (given, expected) => {
  expect(withoutDeadBranches(shader(given))).toBe(shader(expected));
});

test.each([
  'if x > 0 && ON { a(); } else { b(); }',
  'if !(x > 0 && OFF) { a(); } else { b(); }',
  'if HALF == 4 { a(); } else { b(); }',
  'if x.OFF { a(); }',
  'let OFF = x > 0; if OFF { a(); }',
  'const TAPS = 2; if TAPS == 2 { a(); } else { b(); }',
  'loop { if OFF { break; } }',
  '/* if OFF { a(); } */',
])('%j stays as it is', (body) => {
  expect(withoutDeadBranches(shader(body))).toBe(shader(body));
});
