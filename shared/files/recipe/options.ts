import { SORT_ORDERS } from '../fields/order';
import type { OptionTable, OptionValues } from '../options/declaration';

/** What a recipe says of its pictures as a set: where their data is, and what their order is. */
export const DATA_OPTIONS = {
  data: {
    type: 'file',
    label: 'Spreadsheet',
    description:
      'A CSV, TSV or .xlsx file with a column "file". Its other columns become fields, such as {data.price}.',
    see: '[A spreadsheet](#a-spreadsheet)',
    extensions: ['csv', 'tsv', 'txt', 'xlsx'],
  },
  sort: {
    type: 'choice',
    label: 'Order',
    description: 'The order that {index} and the numbers of clashing names follow.',
    see: '[Order](#order)',
    choices: SORT_ORDERS,
    labels: { name: 'By name', taken: 'By time taken' },
    default: 'name',
  },
} as const satisfies OptionTable;

export type DataOptions = OptionValues<typeof DATA_OPTIONS>;
