import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { FaceEntry, FaceRequest } from './face';

const FIELDS = [
  'file',
  'index',
  'family',
  'familylang',
  'postscriptname',
  'weight',
  'width',
  'slant',
  'fontformat',
];
/** Fontconfig's weights for CSS's 0, 100, 200 and so on. */
const WEIGHTS = [0, 0, 40, 50, 80, 100, 180, 200, 205, 210, 215];
const OPENTYPE = ['TrueType', 'CFF'];

async function rowsFrom(
  program: string,
  fields: readonly string[],
  ...rest: string[]
): Promise<string[][]> {
  const format = `--format=${fields.map((field) => `%{${field}}`).join('\t')}\n`;
  const { stdout } = await promisify(execFile)(program, [format, ...rest], { maxBuffer: Infinity });
  return stdout.split('\n').map((line) => line.split('\t'));
}

function cssWeight(weight: number): number {
  const above = WEIGHTS.findIndex((step) => step > weight);
  const [low = 0, high = 0] = WEIGHTS.slice(above - 1);
  return above < 0 ? 1000 : Math.round(100 * (above - 1 + (weight - low) / (high - low)));
}

export async function listedFaces(): Promise<FaceEntry[]> {
  return (await rowsFrom('fc-list', FIELDS)).flatMap((row) => {
    const [path = '', index, names = '', languages = '', postscript = '', ...rest] = row;
    const [weight = NaN, width = NaN, slant] = rest.map(Number);
    // A variable font is listed once with its ranges, and again for each of its instances.
    if (
      !OPENTYPE.includes(rest[3] ?? '') ||
      Number.isNaN(weight + width) ||
      /\.woff2?$/i.test(path)
    )
      return [];
    const families = names.split(',');
    // A family has its name in the user's language, and the English one that others' recipes use.
    const english = families.filter((_, at) => languages.split(',')[at] === 'en');
    const condensed = width !== 100 ? english.slice(1, 2) : [];
    const listed = [...new Set([...english.slice(0, 1), ...families.slice(0, 1), ...condensed])];
    return {
      path,
      index: Number(index),
      families,
      listed,
      postscript,
      weight: cssWeight(weight),
      width,
      italic: slant !== 0,
    };
  });
}

/** The files of the fonts that the system would use, the best first. */
export async function matchingFiles({
  family,
  language,
}: Pick<FaceRequest, 'family' | 'language'>): Promise<string[][]> {
  const pattern =
    family.replace(/[\\\-:,]/g, '\\$&').replaceAll('\0', '') +
    (language ? `:lang=${language}` : '');
  return rowsFrom('fc-match', ['file', 'index'], '--sort', pattern);
}
