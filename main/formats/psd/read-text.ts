import type { LayerTextData, ParagraphStyle, TextStyle } from 'ag-psd';
import { UserError } from '@shared/base/errors';
import { chain, translation } from '@shared/base/geometry/affine';
import { invert, type Matrix3 } from '@shared/base/geometry/matrix';
import { clamp, wholePoint, type Rect } from '@shared/base/geometry/rect';
import type { TextLayer } from '@shared/document/kinds/text';
import type { LayerBase } from '@shared/document/layer-base';
import { layerMatrix, transformLayer } from '@shared/document/layer-geometry';
import { fingerprintOf } from '@shared/imaging/lettering/fingerprint';
import { fontsIn, letteringSchema, type Lettering } from '@shared/imaging/lettering/lettering';
import { differenceOf, restyle, type Run, type TextRange } from '@shared/imaging/lettering/runs';
import {
  BOLD,
  LETTER_SPACING,
  MAX_LINE_SPACING,
  MAX_RISE,
  MAX_TEXT_LENGTH,
  withWeight,
} from '@shared/imaging/lettering/style';
import type { LetterStyle } from '@shared/imaging/lettering/style';
import { installedFonts, missingAmong } from '../../system/fonts/installed-fonts';
import type { Losses } from '../common/layers/losses';
import { fromPsdColor, type Palette } from './colors';
import { faceNamed, type NamedFace } from './text-fonts';
import { AUTO_LEADING, headroomOf } from './text-metrics';

interface TextReading {
  readonly palette: Palette;
  readonly losses: Losses;
  /** Photoshop's own drawing of it, if the file has one. */
  readonly picture: (Rect & { store(): Promise<string> }) | undefined;
}

interface Stretch extends TextRange {
  readonly letters: TextStyle;
  readonly paragraph: ParagraphStyle;
}

const ALL_CAPITALS = 2;
const ON_THE_LINE = { shrunk: 1, raised: 0 };
/** Then Photoshop's superscript and subscript. */
const SCRIPTS = [ON_THE_LINE, { shrunk: 0.583, raised: 0.333 }, { shrunk: 0.583, raised: -0.333 }];
const differs = (value: number | undefined, usual: number): boolean =>
  Math.abs((value ?? usual) - usual) > 1e-3;

const EXTRAS: Readonly<Record<string, (stretch: Stretch, text: LayerTextData) => unknown>> = {
  warp: (_, { warp }) => warp?.style && warp.style !== 'none',
  path: (_, { textPath, shapeType }) =>
    textPath && shapeType !== 'box' && textPath.bezierCurve?.controlPoints.length,
  'vertical lines': (_, { orientation }) => orientation === 'vertical',
  indents: ({ paragraph }) =>
    paragraph.firstLineIndent || paragraph.startIndent || paragraph.endIndent,
  'space between paragraphs': ({ paragraph }) => paragraph.spaceBefore || paragraph.spaceAfter,
  'stretched letters': ({ letters }) =>
    differs(letters.horizontalScale, 1) || differs(letters.verticalScale, 1),
  'small capitals': ({ letters }) => letters.fontCaps === 1,
  'kerning by hand': ({ letters }) => letters.kerning,
};

/** For each index of the text. The last run goes on to its end. */
function byIndex<Style>(
  length: number,
  base: Style,
  runs: readonly { length: number; style: Style }[] = [],
): Style[] {
  const all = new Array<Style>(length).fill(base);
  let start = 0;
  for (const [index, run] of runs.entries()) {
    all.fill(
      { ...base, ...run.style },
      start,
      index === runs.length - 1 ? length : start + run.length,
    );
    start += run.length;
  }
  return all;
}

function stretchesOf({
  text,
  style = {},
  styleRuns,
  paragraphStyle = {},
  paragraphStyleRuns,
}: LayerTextData): Stretch[] {
  const length = Math.max(1, text.length);
  const paragraphs = byIndex(length, paragraphStyle, paragraphStyleRuns);
  const stretches: (Stretch & { end: number })[] = [];
  byIndex(length, style, styleRuns).forEach((letters, start) => {
    const [last, paragraph = {}] = [stretches.at(-1), paragraphs[start]];
    if (last?.letters === letters && last.paragraph === paragraph) last.end++;
    else stretches.push({ start, end: start + 1, letters, paragraph });
  });
  return stretches;
}

async function styleOf(
  { letters, paragraph }: Stretch,
  face: NamedFace,
  scale: number,
  palette: Palette,
): Promise<LetterStyle> {
  const { shrunk, raised } = SCRIPTS[letters.fontBaseline ?? 0] ?? ON_THE_LINE;
  const { fontSize = 12, leading = 0, autoLeading = true, tracking = 0 } = letters;
  const { justification = 'left' } = paragraph;
  const spacing =
    autoLeading || !leading ? (paragraph.autoLeading ?? AUTO_LEADING) : leading / fontSize;
  return {
    font: face.font,
    size: Math.round(fontSize * shrunk * scale * 1000) / 1000,
    ...withWeight(letters.fauxBold ? Math.max(face.weight, BOLD) : face.weight),
    italic: face.italic || letters.fauxItalic === true,
    color: await fromPsdColor(letters.fillColor, palette),
    align:
      (['left', 'center', 'right'] as const).find((side) => side === justification) ?? 'justify',
    underline: letters.underline === true,
    strikethrough: letters.strikethrough === true,
    capitals: letters.fontCaps === ALL_CAPITALS,
    letterSpacing: clamp(tracking / 1000, LETTER_SPACING.min, LETTER_SPACING.max),
    rise: clamp(((letters.baselineShift ?? 0) / fontSize + raised) / shrunk, -MAX_RISE, MAX_RISE),
    lineSpacing: clamp(spacing / shrunk, 0.001, MAX_LINE_SPACING),
  };
}

/** Text that only moves keeps whole pixels, so that its letters are never resampled. */
function placedBy(layer: TextLayer, matrix: Matrix3): TextLayer {
  const [[xx, xy, x], [yx, yy, y]] = matrix;
  const isUpright = [xx - 1, xy, yx, yy - 1].every((value) => Math.abs(value) < 1e-3);
  const { offset, transform } = isUpright
    ? { ...layer, offset: wholePoint({ x, y }) }
    : transformLayer(layer, matrix);
  return { ...layer, offset, ...(transform && { transform }) };
}

async function liveText(
  given: LayerTextData,
  base: LayerBase,
  palette: Palette,
): Promise<TextLayer | undefined> {
  const [xx = 1, yx = 0, xy = 0, yy = 1, x = 0, y = 0] = given.transform ?? [];
  // What enlarges the letters goes into their size, so that they are drawn sharp.
  const scale = Math.hypot(xy, yy);
  const isPlaced = Math.abs(xx * yy - xy * yx) > 1e-9 && Math.abs(x) + Math.abs(y) < 1e7;
  if (given.text.length > MAX_TEXT_LENGTH || !isPlaced) return undefined;

  const stretches = stretchesOf(given);
  const faces = new Map<string, NamedFace>();
  const runs: Run[] = [];
  let first: LetterStyle | undefined;
  for (const stretch of stretches) {
    const name = stretch.letters.font?.name ?? 'MyriadPro-Regular';
    const face = faces.get(name) ?? (await faceNamed(name));
    faces.set(name, face);
    const style = await styleOf(stretch, face, scale, palette);
    runs.push({
      start: stretch.start,
      end: stretch.end,
      ...differenceOf((first ??= style), style),
    });
  }
  if (!first) return undefined;

  const [left = 0, top = 0, right = 0, bottom = 0] = (
    (given.shapeType === 'box' ? given.boxBounds : given.pointBase) ?? []
  ).map((edge) => edge * scale);
  const box = given.shapeType === 'box' && {
    width: Math.max(1, right - left),
    height: Math.max(1, bottom - top),
  };
  // U+0003 is a new line within a paragraph.
  const text = given.text.replaceAll('\u0003', '\n');
  const shape = box ? { box } : ({ origin: 'baseline' } as const);
  const lettering: Lettering = restyle(
    { ...first, text, runs, ...shape, fractionalWidths: given.useFractionalGlyphWidths !== false },
    {},
  );
  if (!letteringSchema.safeParse(lettering).success) return undefined;

  const headroom = box
    ? await headroomOf(lettering, (await installedFonts.layout(lettering)).lines[0])
    : 0;
  const extras = Object.entries(EXTRAS).flatMap(([name, has]) =>
    stretches.some((stretch) => has(stretch, given)) ? name : [],
  );
  const layer: TextLayer = {
    ...{ ...base, ...lettering, kind: 'text', outline: 0, outlineColor: 'white' },
    ...(box && { box: { ...box, height: Math.max(1, box.height + headroom) } }),
    imported: { faces: [...faces.values()], extras },
  };
  const unscaled: Matrix3 = [
    [xx / scale, xy / scale, x],
    [yx / scale, yy / scale, y],
    [0, 0, 1],
  ];
  return placedBy(layer, chain(translation(left, top - headroom), unscaled));
}

/** It shows Photoshop's pixels until it is edited. Undefined for text that is beyond Lozenge's limits. */
export async function readText(
  given: LayerTextData,
  base: LayerBase,
  { palette, losses, picture }: TextReading,
): Promise<TextLayer | undefined> {
  const layer = await liveText(given, base, palette).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!layer) return void losses.add('Text was turned into pixels', base.name);
  const fonts = await missingAmong(fontsIn(layer));
  const result = picture ? 'this text keeps its look only until it is edited' : 'another stands in';
  for (const font of fonts)
    losses.add(`The font ${font} is not installed, so ${result}`, base.name);
  if (!picture) return layer;
  // Adding zero turns a negative zero, which JSON cannot keep, into a plain one.
  const rows = chain(translation(picture.x, picture.y), invert(layerMatrix(layer))).map((row) =>
    row.map((value) => value + 0),
  );
  const [source, shows] = [await picture.store(), fingerprintOf(layer)];
  return {
    ...layer,
    standIn: { source, matrix: rows as unknown as Matrix3, shows, fonts, foreign: true },
  };
}
