import { TEMPLATE_FITS } from '../../document/photo-layer';
import { MAX_SIDE } from '../../pixels/pixels';
import { RAW_LOOKS } from '../../pixels/sensor';
import type { Option, OptionTable, OptionValues } from '../options/declaration';
import type { Format } from './formats';

export type ReadOption = Option & {
  /** Whether it changes the pixels of such files. */
  affects(format: Format): boolean;
  /** Its field shows only while a recipe sets it. */
  readonly rare?: boolean;
  /** Its field is with the recipe, and not with the sources. */
  readonly section?: 'template';
};

const SIDE = {
  type: 'number',
  integer: true,
  min: 1,
  max: MAX_SIDE,
  rare: true,
  affects: (format: Format) => format.drawing === true,
} as const;

/** For the pages of a PDF that are more than a picture each. */
export const DOCUMENT_DPI = 300;

/** How files are read. They travel as one object, and only a reader looks inside. */
export const READ_OPTIONS = {
  template: {
    type: 'file',
    label: 'Template',
    section: 'template',
    description:
      'A project. Each picture takes the place of its marked layer, or else of its lowest picture.',
    see: '[Templates](templates.md)',
    argument: 'FILE.lozenge',
    extensions: ['lozenge'],
    affects: () => false,
  },
  templateFit: {
    type: 'choice',
    label: 'Each photo',
    section: 'template',
    description:
      'Whether each picture fits its frame in the template, fills it, or gives the canvas its size.',
    see: '[Fit, fill or canvas](templates.md#fit-fill-or-canvas)',
    byDefault: 'as the design suggests',
    blank: 'As the design suggests',
    choices: TEMPLATE_FITS,
    labels: { fit: 'Fits its frame', fill: 'Fills its frame', canvas: 'Sets the canvas size' },
    meanings: {
      fit: 'The whole photo shows, and every file has the template’s size.',
      fill: 'The photo is cropped, and every file has the template’s size.',
      canvas: 'The other layers keep to their corners and edges.',
    },
    affects: () => false,
  },
  ownEdits: {
    type: 'switch',
    label: 'Use each picture’s own edits',
    description: 'Starts from the edits that a picture was given in File > Open Folder.',
    see: '[A folder of pictures](folder.md#exporting)',
    default: true,
    byDefault: 'it does',
    opposite: 'Starts from the picture as it is in its file.',
    affects: () => false,
  },
  svgWidth: {
    ...SIDE,
    label: 'SVG width',
    description: 'The width in pixels at which to render SVG.',
    byDefault: "the drawing's",
  },
  svgHeight: {
    ...SIDE,
    label: 'SVG height',
    description:
      'The height at which to render SVG. With a width too, the drawing fits inside both.',
    byDefault: "the drawing's",
  },
  pdfDpi: {
    type: 'number',
    label: 'PDF resolution',
    description: 'The pixels an inch at which the pages of a PDF are read.',
    see: '[PDF](pdf.md#reading)',
    min: 1,
    max: 4800,
    byDefault: `--dpi, or a scan's own, or ${DOCUMENT_DPI}`,
    blank: `A scan’s own, or ${DOCUMENT_DPI}`,
    affects: (format: Format) => format.document === true,
  },
  rawLook: {
    type: 'choice',
    label: 'RAW look',
    description: 'How camera RAW files are developed.',
    see: '[Camera RAW](raw.md#the-two-looks)',
    choices: RAW_LOOKS,
    default: 'standard',
    labels: { standard: 'Standard', neutral: 'Neutral' },
    meanings: {
      standard: 'Like a camera’s JPEG, with the lens corrected if it is known.',
      neutral: 'The camera’s white balance and colours alone.',
    },
    affects: (format: Format) => format.fromSensor === true,
  },
} as const satisfies OptionTable<ReadOption>;

export type ReadOptions = OptionValues<typeof READ_OPTIONS>;

/** Tells one way of reading a file from another. It is empty for the usual way. */
export function readingOf(format: Format, values: Readonly<ReadOptions>): string {
  return Object.entries<ReadOption>(READ_OPTIONS)
    .map(([name, option]) => {
      const value: unknown = Reflect.get(values, name) ?? option.default;
      const usual = value === option.default || !option.affects(format);
      return usual ? '' : `-${name}=${JSON.stringify(value)}`;
    })
    .join('');
}
