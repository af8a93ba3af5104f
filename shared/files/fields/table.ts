import { formatTaken } from './date-pattern';
import { cellOf, type FieldValues } from './values';

/** What must be read before a field has a value: the file's header, its result's size, or its row. */
export type FieldNeed = 'header' | 'size' | 'row';

export interface Field {
  /** Each way to write it, with an explanation. */
  readonly forms: Readonly<Record<string, string>>;
  readonly needs?: FieldNeed;
  /** What follows its colon is a date pattern, and this is the usual one. */
  readonly pattern?: string;
  /** What it gives for a picture that does not record it. Without this, that is an error. */
  readonly unknown?: string;
  /** `detail` is its pattern or its column. */
  value(values: FieldValues, detail: string): string | number | undefined;
}

const TAKEN = {
  needs: 'header',
  unknown: 'undated',
  value: ({ taken }: FieldValues, pattern: string) => taken && formatTaken(taken, pattern),
} as const;

const TABLE = {
  name: {
    forms: { '{name}': 'The source’s name, without its extension.' },
    value: ({ name }) => name,
  },
  ext: {
    forms: { '{ext}': 'The source’s extension, without the dot.' },
    value: ({ ext }) => ext,
  },
  folder: {
    forms: { '{folder}': 'The name of the folder that the source is in.' },
    value: ({ folder }) => folder,
  },
  index: {
    forms: {
      '{index}': 'The source’s place in the order of the batch, from 1.',
      '{index:4}': 'Its place, with zeros in front to make four digits.',
    },
    value: ({ index }) => index,
  },
  width: {
    forms: { '{width}': 'The width of the output.' },
    needs: 'size',
    value: ({ width }) => width,
  },
  height: {
    forms: { '{height}': 'The height of the output.' },
    needs: 'size',
    value: ({ height }) => height,
  },
  date: {
    ...TAKEN,
    forms: {
      '{date}': 'The day when the photo was taken.',
      '{date:d MMMM yyyy}': 'The day or the time, in a pattern of your own.',
    },
    pattern: 'yyyy-MM-dd',
  },
  time: {
    ...TAKEN,
    forms: { '{time}': 'The time of day when it was taken.' },
    pattern: 'HH:mm:ss',
  },
  camera: {
    forms: { '{camera}': 'The camera’s make and model.' },
    needs: 'header',
    unknown: 'unknown camera',
    value: ({ camera }) => camera,
  },
  data: {
    forms: { '{data.price}': 'A column of the spreadsheet, in the source’s row.' },
    needs: 'row',
    value: ({ row }, column) => cellOf(row, column)?.text || undefined,
  },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof TABLE;

/** The fields of names, text and metadata. Help, menus and the manual are made from this. */
export const FIELDS: Readonly<Record<FieldName, Field>> = TABLE;
