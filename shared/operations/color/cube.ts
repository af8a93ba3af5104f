import type { Vector3 } from '../../base/geometry/matrix';
import { UserError } from '../../base/errors';
import { decodeText } from '../../base/strings/decode-text';

export interface LutTable {
  /** Points along each axis. */
  readonly size: number;
  /** The inputs that the first and last points stand for. */
  readonly low: Vector3;
  readonly high: Vector3;
}

/** One table at least. With both, the curves shape the input of the cube. */
interface Lut {
  readonly curves: LutTable | undefined;
  readonly cube: LutTable | undefined;
  /** Red, green and blue for each entry: the curves', then the cube's with red varying fastest. */
  readonly values: Float32Array;
}

type Kind = '1D' | '3D';

const LARGEST_SIZE = { '1D': 65_536, '3D': 129 };
const LARGEST_VALUE = 1e30;
const QUOTED_LENGTH = 40;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** How many numbers follow each keyword. */
const KEYWORDS = new Map([
  ['LUT_1D_SIZE', 1],
  ['LUT_3D_SIZE', 1],
  ['LUT_1D_INPUT_RANGE', 2],
  ['LUT_3D_INPUT_RANGE', 2],
  ['DOMAIN_MIN', 3],
  ['DOMAIN_MAX', 3],
  ['LUT_IN_VIDEO_RANGE', 0],
  ['LUT_OUT_VIDEO_RANGE', 0],
]);

/** Video range has black at 64 and white at 940, of 1023. */
function fromVideoRange(value: number): number {
  return (value * 1023 - 64) / (940 - 64);
}

function quoted(word: string): string {
  return JSON.stringify(word.length > QUOTED_LENGTH ? `${word.slice(0, QUOTED_LENGTH)}…` : word);
}

class CubeReader {
  readonly #header = new Map<string, { readonly line: number; readonly numbers: number[] }>();
  #values: Float32Array | undefined;
  #filled = 0;
  #line = 0;

  constructor(readonly name: string) {}

  read(text: string): Lut {
    for (const line of text.trimEnd().split(/\r\n?|\n/)) {
      this.#line++;
      const words = line.replace(/#.*/s, '').trim().split(/\s+/);
      const keyword = words[0]?.toUpperCase() ?? '';
      if (keyword === '' || /^TITLE\b/.test(keyword)) continue;
      if (/^[A-Z]/.test(keyword) && !/^(NAN|INF)/.test(keyword)) this.#readKeyword(keyword, words);
      else this.#readEntry(words);
    }
    const values = this.#values ?? this.#allocate();
    if (this.#filled < values.length) {
      this.#fail(`the file ends after ${this.#filled / 3} of its ${values.length / 3} entries`);
    }
    if (this.#header.has('LUT_OUT_VIDEO_RANGE')) {
      // A shaper's entries are positions in the cube, not colours.
      const start = this.#size('3D') > 0 ? this.#size('1D') * 3 : 0;
      values.set(values.subarray(start).map(fromVideoRange), start);
    }
    return { curves: this.#table('1D'), cube: this.#table('3D'), values };
  }

  #readKeyword(keyword: string, [written = '', ...words]: string[]): void {
    const count = KEYWORDS.get(keyword);
    if (count === undefined) this.#fail(`${quoted(written)} is not a keyword that Lozenge knows`);
    if (this.#header.has(keyword)) this.#fail(`${keyword} is given twice`);
    if (this.#values && count === 1) this.#fail(`${keyword} must come before the entries`);
    this.#header.set(keyword, { line: this.#line, numbers: this.#numbers(words, count, keyword) });
  }

  #readEntry(words: string[]): void {
    const numbers = this.#numbers(words, 3, 'an entry');
    const values = (this.#values ??= this.#allocate());
    if (this.#filled === values.length)
      this.#fail(`there are more than the ${values.length / 3} entries that its size calls for`);
    values.set(numbers, this.#filled);
    this.#filled += 3;
  }

  #numbers(words: string[], count: number, subject: string): number[] {
    const wrong = words.find(
      (word) => !NUMBER.test(word) || Math.abs(Number(word)) > LARGEST_VALUE,
    );
    if (wrong !== undefined) {
      const hint = /[,;]/.test(wrong)
        ? '. Use a point for decimals and spaces between numbers'
        : '';
      this.#fail(`${quoted(wrong)} is not a usable number${hint}`);
    }
    if (words.length !== count)
      this.#fail(`${subject} needs ${count} number${count === 1 ? '' : 's'}, not ${words.length}`);
    return words.map(Number);
  }

  #allocate(): Float32Array {
    const entries = this.#size('1D') + this.#size('3D') ** 3;
    if (entries === 0) this.#fail('LUT_1D_SIZE or LUT_3D_SIZE must come first');
    return new Float32Array(entries * 3);
  }

  #size(kind: Kind): number {
    const given = this.#header.get(`LUT_${kind}_SIZE`);
    const size = given?.numbers[0] ?? 0;
    if (given && (!Number.isInteger(size) || size < 2 || size > LARGEST_SIZE[kind])) {
      this.#fail(
        `LUT_${kind}_SIZE must be a whole number from 2 to ${LARGEST_SIZE[kind]}, not ${size}`,
        given.line,
      );
    }
    return size;
  }

  #table(kind: Kind): LutTable | undefined {
    const size = this.#size(kind);
    if (size === 0) return undefined;
    // A domain is that of the picture, so it belongs to whichever table comes first.
    const first = kind === '1D' || this.#size('1D') === 0;
    const [min, max] = first
      ? [this.#header.get('DOMAIN_MIN'), this.#header.get('DOMAIN_MAX')]
      : [];
    const range = this.#header.get(`LUT_${kind}_INPUT_RANGE`);
    const [start = 0, end = 1] = range?.numbers ?? [];
    const full = first && this.#header.has('LUT_IN_VIDEO_RANGE') ? fromVideoRange : Number;
    const vector = (numbers: number[] = [], usual: number): Vector3 => [
      full(numbers[0] ?? usual),
      full(numbers[1] ?? usual),
      full(numbers[2] ?? usual),
    ];
    const [low, high] = [vector(min?.numbers, start), vector(max?.numbers, end)];
    if (low.some((value, channel) => Math.fround(value) >= Math.fround(high[channel] ?? 0))) {
      this.#fail('the input range must end above where it starts', (max ?? min ?? range)?.line);
    }
    return { size, low, high };
  }

  #fail(problem: string, line = this.#line): never {
    throw new UserError('damaged', `${this.name}, line ${line}: ${problem}.`);
  }
}

/** Reads a .cube file as Adobe or as Resolve writes it. Throws a `UserError` that names the line. */
export function parseCube(name: string, bytes: Uint8Array): Lut {
  return new CubeReader(name).read(decodeText(bytes));
}
