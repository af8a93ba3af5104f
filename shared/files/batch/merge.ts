import { z } from 'zod';
import type { OptionTable, OptionValues } from '../options/declaration';
import { BATCH_OPTIONS } from './options';

export interface Grid {
  readonly columns: number;
  readonly rows: number;
}

export const DEFAULT_SHEET_CAPTION = '{name}.{ext}';

const MAX_GRID_SIDE = 100;

/** Undefined unless the text is such as `4x5`. */
export function gridOf(text: string): Grid | undefined {
  const [columns = 0, rows = 0] = /^(\d+) ?[x×] ?(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  const legal = [columns, rows].every((count) => count >= 1 && count <= MAX_GRID_SIDE);
  return legal ? { columns, rows } : undefined;
}

const { recursive, include, exclude, pdfs } = BATCH_OPTIONS;

/** What a merge takes besides its places and its recipe. */
export const MERGE_OPTIONS = {
  grid: {
    type: 'notation',
    label: 'Grid',
    description: 'Makes contact sheets, each with so many pictures across and down.',
    see: '[Contact sheets](#contact-sheets)',
    argument: 'COLUMNSxROWS',
    legal: `columns and rows from 1 to ${MAX_GRID_SIDE}, such as 4x5`,
    schema: z.string().refine((text) => gridOf(text) !== undefined),
    parse: (text: string) => text,
    byDefault: 'one sheet for all in a format that holds one picture, and none in others',
    blank: 'Columns × rows, such as 4x5',
  },
  recursive: { ...recursive, description: 'Includes subfolders.' },
  include,
  exclude,
  pdfs,
} as const satisfies OptionTable;

export type MergeOptions = OptionValues<typeof MERGE_OPTIONS>;
