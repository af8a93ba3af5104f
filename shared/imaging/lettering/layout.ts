import { z } from 'zod';

const number = z.number();

/** One letter as the user sees it, which a caret cannot enter. */
const cellSchema = z.object({
  start: z.int(),
  end: z.int(),
  left: number,
  right: number,
  rtl: z.boolean(),
});

const lineSchema = z.object({
  start: z.int(),
  /** Before the line break, if it has one. */
  end: z.int(),
  top: number,
  baseline: number,
  bottom: number,
  /** Where the caret stands while it has no letters. */
  x: number,
  /** The direction of its paragraph. */
  rtl: z.boolean(),
  /** From left to right. */
  cells: z.array(cellSchema).readonly(),
});

export const layoutSchema = z.object({
  /** Never empty. */
  lines: z.array(lineSchema).readonly(),
});

export type Cell = Readonly<z.output<typeof cellSchema>>;
export type Line = Readonly<z.output<typeof lineSchema>>;
/** Where each letter stands, measured from the text's origin. */
export type TextLayout = Readonly<z.output<typeof layoutSchema>>;
