import { UserError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';
import { hexColor } from '../../pixels/color/css-color';
import { MAX_SIDE } from '../../pixels/pixels';
import {
  fontsIn,
  isMissingFont,
  VERTICAL_ALIGNMENTS,
  withSizes,
} from '../../imaging/lettering/lettering';
import type { Fonts, Glyphs, Lettering } from '../../imaging/lettering/lettering';
import { isRunNotation, readRuns, RUN_NOTATION } from '../../imaging/lettering/run-notation';
import {
  ALIGNMENTS,
  LETTER_SPACING,
  MAX_LINE_SPACING,
  REGULAR,
} from '../../imaging/lettering/style';
import { MAX_TEXT_LENGTH, MAX_TEXT_SIZE } from '../../imaging/lettering/style';
import type { Parameters, Resolved } from '../declaring/parameters';

/** The size at which text is drawn to find out how wide it is. */
const TRIAL_SIZE = 100;

export const LETTERING_PARAMETERS = {
  text: {
    type: 'text',
    label: 'Text',
    description: 'What to write, in any script, on one line or several.',
    multiline: true,
    format: {
      expected: `text of up to ${MAX_TEXT_LENGTH} characters`,
      accepts: ({ length }: string) => length <= MAX_TEXT_LENGTH,
    },
  },
  font: {
    type: 'text',
    label: 'Font',
    description: 'An installed family, or sans-serif, serif or monospace.',
    default: 'sans-serif',
  },
  size: {
    type: 'length',
    of: 'height',
    label: 'Size',
    description: 'The size of the font.',
    default: '6%',
    min: 1,
    max: MAX_TEXT_SIZE,
    slider: [6, 400],
    unit: 'px',
  },
  width: {
    type: 'length',
    of: 'width',
    label: 'Width',
    description: 'About how wide the text is to be, in place of a size.',
    optional: true,
    min: 1,
    max: MAX_SIDE,
    slider: [1, 2000],
    unit: 'px',
  },
  bold: { type: 'boolean', label: 'Bold', description: 'Heavier letters.', default: false },
  italic: { type: 'boolean', label: 'Italic', description: 'Slanted letters.', default: false },
  color: {
    type: 'color',
    label: 'Colour',
    description: 'The colour of the letters. Emoji keep their own.',
    default: 'white',
  },
  align: {
    type: 'choice',
    label: 'Align',
    description: 'How several lines stand under one another. Only a box can be justified.',
    choices: ALIGNMENTS,
    default: 'center',
  },
} as const satisfies Parameters;

const BOX_SIDE = {
  type: 'length',
  section: 'Box',
  optional: true,
  min: 1,
  max: MAX_SIDE,
  slider: [1, 2000],
  unit: 'px',
} as const;
const SWITCH = { type: 'boolean', section: 'Style', default: false } as const;

export const PARAGRAPH_PARAMETERS = {
  'box-width': {
    ...BOX_SIDE,
    of: 'width',
    label: 'Box width',
    description: 'Lines wrap in a box this wide, which is then what is placed.',
  },
  'box-height': {
    ...BOX_SIDE,
    of: 'height',
    label: 'Box height',
    description: 'How high that box is. By default, as high as its lines.',
  },
  shrink: {
    ...SWITCH,
    section: 'Box',
    label: 'Shrink to fit',
    description: 'Makes the letters smaller until they fit the box, with no word broken.',
  },
  'vertical-align': {
    type: 'choice',
    section: 'Box',
    label: 'Vertical',
    description: 'Where the lines stand in a box that is higher than they are.',
    choices: VERTICAL_ALIGNMENTS,
    default: 'top',
  },
  runs: {
    type: 'text',
    section: 'Style',
    label: 'Styled words',
    description: 'Words that have a style of their own.',
    optional: true,
    format: { expected: RUN_NOTATION, accepts: isRunNotation },
  },
  weight: {
    type: 'number',
    section: 'Style',
    label: 'Weight',
    description: 'From 100, thin, to 900, black. The nearest that the font has is used.',
    integer: true,
    default: REGULAR,
    min: 1,
    max: 1000,
    slider: [100, 900],
  },
  'line-spacing': {
    type: 'number',
    section: 'Style',
    label: 'Line spacing',
    description: 'From one line to the next, as a multiple of the size. With 0, the font decides.',
    default: 0,
    min: 0,
    max: MAX_LINE_SPACING,
    slider: [0, 3],
  },
  'letter-spacing': {
    type: 'number',
    section: 'Style',
    label: 'Letter spacing',
    description: 'Room added after each letter, as a multiple of the size.',
    default: 0,
    ...LETTER_SPACING,
    slider: [-0.1, 0.5],
  },
  underline: { ...SWITCH, label: 'Underline', description: 'A line under the letters.' },
  strikethrough: { ...SWITCH, label: 'Struck out', description: 'A line through the letters.' },
  capitals: { ...SWITCH, label: 'Capitals', description: 'Shows every letter as a capital.' },
  'fractional-widths': {
    ...SWITCH,
    label: 'Fractional widths',
    description: 'Spaces letters exactly as the font does, and not by whole pixels.',
  },
} as const satisfies Parameters;

type Values = Resolved<typeof LETTERING_PARAMETERS & typeof PARAGRAPH_PARAMETERS>;

function letteringOf(values: Values): Lettering {
  const { text, size, shrink, 'box-width': width, 'box-height': height } = values;
  const needsBox = width === undefined && (shrink ? 'shrink' : height && 'box-height');
  if (needsBox)
    throw new UserError('cannot-apply', `The text has ${needsBox}, which needs box-width too.`);
  if (width && values.width)
    throw new UserError('cannot-apply', 'The text has both width and box-width.', {
      nextStep: 'Give a size in place of the width. With shrink, it is the largest that is used.',
    });
  return {
    ...values,
    color: hexColor(values.color),
    runs: readRuns(values.runs ?? '', text, size),
    box: width ? { width, height, shrink, vertical: values['vertical-align'] } : undefined,
    lineSpacing: values['line-spacing'],
    letterSpacing: values['letter-spacing'],
    fractionalWidths: values['fractional-widths'],
  };
}

export async function drawText(values: Values, fonts: Fonts): Promise<Glyphs> {
  const [lettering, families] = [letteringOf(values), await fonts.families()];
  const missing = fontsIn(lettering).find((font) => isMissingFont(font, families));
  if (missing !== undefined) {
    const nearest = suggestion(missing, families);
    throw new UserError('font-missing', `The font "${missing}" is not installed.${nearest}`);
  }
  const at = (wanted: number): Promise<Glyphs> =>
    fonts.draw(withSizes(lettering, (size) => (size / values.size) * wanted));
  if (values.width === undefined) return at(values.size);
  return at((TRIAL_SIZE * values.width) / (await at(TRIAL_SIZE)).width);
}
