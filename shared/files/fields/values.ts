import { z } from 'zod';

const cellSchema = z.object({
  /** As the spreadsheet shows it. */
  text: z.string(),
  /** Its exact value, where the file knows that it is a number. */
  number: z.number().optional(),
  /** The decimal mark that the rest of its column has. */
  decimal: z.enum(['.', ',']).optional(),
  /** Why it cannot be used, as the end of a sentence about its column. */
  problem: z.string().optional(),
});
export type Cell = z.output<typeof cellSchema>;

const dataRowSchema = z.object({
  /** For messages, as `prices.csv, line 7`. */
  place: z.string(),
  /** By `columnKey`. */
  cells: z.record(z.string(), cellSchema),
});
export type DataRow = z.output<typeof dataRowSchema>;

/** What the fields of one picture are filled from. Plain data, so it can cross between processes. */
export const fieldValuesSchema = z
  .object({
    name: z.string(),
    ext: z.string(),
    folder: z.string(),
    index: z.int(),
    width: z.number(),
    height: z.number(),
    /** By the camera's clock, as `2024-05-17T14:03:09`. */
    taken: z.string(),
    camera: z.string(),
    row: dataRowSchema,
    /** Why there is no row, as a sentence. */
    whyNoRow: z.string(),
  })
  .partial();
export type FieldValues = z.output<typeof fieldValuesSchema>;

/** Equal for the names of a column in any case, and with any spaces. */
export function columnKey(name: string): string {
  return name
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

export function cellOf(row: DataRow | undefined, column: string): Cell | undefined {
  const key = columnKey(column);
  return row && Object.hasOwn(row.cells, key) ? row.cells[key] : undefined;
}
