import { UsageError } from '@shared/base/errors';
import type { Point, Size } from '@shared/base/geometry/rect';
import type { Grid } from '@shared/files/batch/merge';
import { pageSize, POINTS_PER_INCH } from '@shared/files/output/page-size';
import { checkSize } from '@shared/imaging/plans/plan';

/** In pixels. Every cell is alike: its picture above its caption, and half a gap all round. */
export interface SheetLayout extends Grid {
  readonly sheet: Size;
  /** Of the first cell. */
  readonly origin: Point;
  readonly cell: Size;
  readonly padding: number;
  readonly picture: Size;
  readonly fontSize: number;
}

export interface Paper {
  readonly page: string;
  readonly dpi: number;
}

/** Most printers cannot reach the outer 6 mm. */
const MARGIN_INCHES = 0.3;
const LARGEST_FONT_POINTS = 10;
const LINE_HEIGHT = 1.5;
const SMALLEST_PICTURE = 8;
/** For a sheet that is not for paper: a cell's width, and the sheet's longest side as cells shrink. */
const SCREEN = { cell: 400, side: 8000 };

/** As near to a square as holds them all. */
export function gridFor(count: number): Grid {
  const columns = Math.ceil(Math.sqrt(count));
  return { columns, rows: Math.ceil(count / columns) };
}

const paddingOf = (side: number): number => Math.ceil(side * 0.03);
const fontSizeOf = (side: number): number => Math.max(6, Math.round(side * 0.055));
const roomFor = (lines: number, fontSize: number): number =>
  Math.ceil(lines * LINE_HEIGHT * fontSize);

function forScreen(
  { columns, rows }: Grid,
  lines: number,
): Pick<SheetLayout, 'sheet' | 'cell' | 'fontSize'> {
  const width = Math.min(SCREEN.cell, Math.floor(SCREEN.side / Math.max(columns, rows)));
  const [fontSize, margins] = [fontSizeOf(width), 2 * paddingOf(width)];
  const cell = { width, height: width + roomFor(lines, fontSize) };
  const sheet = { width: columns * width + margins, height: rows * cell.height + margins };
  return { sheet, cell, fontSize };
}

function forPaper({ columns, rows }: Grid, { page, dpi }: Paper): ReturnType<typeof forScreen> {
  const points = pageSize(page, columns > rows) ?? { width: 0, height: 0 };
  const pixels = (length: number): number => Math.round((length * dpi) / POINTS_PER_INCH);
  const sheet = { width: pixels(points.width), height: pixels(points.height) };
  const margin = Math.min(MARGIN_INCHES * dpi, 0.05 * Math.min(sheet.width, sheet.height));
  const cell = {
    width: Math.floor((sheet.width - 2 * margin) / columns),
    height: Math.floor((sheet.height - 2 * margin) / rows),
  };
  const fitting = fontSizeOf(Math.min(cell.width, cell.height));
  return { sheet, cell, fontSize: Math.max(1, Math.min(fitting, pixels(LARGEST_FONT_POINTS))) };
}

/** `lines` is how many the longest caption has. */
export function layOutSheet(grid: Grid, lines: number, paper: Paper | undefined): SheetLayout {
  const { columns, rows } = grid;
  const { sheet, cell, fontSize } = paper ? forPaper(grid, paper) : forScreen(grid, lines);
  checkSize(sheet, 'The contact sheet');
  const padding = paddingOf(Math.min(cell.width, cell.height));
  const picture = {
    width: cell.width - 2 * padding,
    height: cell.height - 2 * padding - roomFor(lines, fontSize),
  };
  if (Math.min(picture.width, picture.height) < SMALLEST_PICTURE) {
    throw new UsageError(
      `A grid of ${columns} × ${rows} leaves no room for the pictures on a sheet.`,
      {
        nextStep: 'Choose fewer columns and rows, or a larger page.',
      },
    );
  }
  const origin = {
    x: (sheet.width - columns * cell.width) >> 1,
    y: (sheet.height - rows * cell.height) >> 1,
  };
  return { ...grid, sheet, origin, cell, padding, picture, fontSize };
}
