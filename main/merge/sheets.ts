import { DOCUMENT_DPI } from '@shared/files/formats/read-options';
import { DEFAULT_MATTE } from '@shared/files/output/options';
import { parseCssColor, type Rgba } from '@shared/pixels/color/css-color';
import { bandsOf } from '../formats/common/rasters/raster';
import { checkFits } from '../jobs/write/prepare-file';
import type { ExportResult } from '../jobs/write/request';
import { forEachFrame, type Merging } from './merging';
import { cellOf, MAX_CAPTION_LINES } from './sheet-cell';
import { gridFor, layOutSheet, type SheetLayout } from './sheet-layout';
import { Spool, whileGathering } from './spool';

const USUAL_PAPER = 'a4';

/** Puts cells on sheets in reading order, and holds one row of them at a time. */
class Sheets {
  count = 0;
  #cells = 0;
  readonly #row: Uint8Array;

  constructor(
    private readonly spool: Spool,
    private readonly layout: SheetLayout,
    private readonly paper: Rgba,
  ) {
    this.#row = this.#blank(layout.cell.height);
  }

  async add(pixels: Uint8Array): Promise<void> {
    const { columns, rows, sheet, cell, origin } = this.layout;
    const [column, row] = [this.#cells % columns, Math.floor(this.#cells / columns) % rows];
    if (column === 0 && row === 0) await this.#startSheet();
    if (column === 0) this.#row.set(this.#blank(cell.height));
    for (let y = 0, length = cell.width * 4; y < cell.height; y++) {
      const at = y * sheet.width + origin.x + column * cell.width;
      this.#row.set(pixels.subarray(y * length, (y + 1) * length), at * 4);
    }
    this.#cells++;
    if (column === columns - 1) await this.flush();
  }

  /** Writes the row that the last cell is in. */
  flush(): Promise<void> {
    const { columns, rows, cell, origin } = this.layout;
    const row = Math.floor((this.#cells - 1) / columns) % rows;
    return this.spool.write(this.count - 1, origin.y + row * cell.height, this.#row);
  }

  async #startSheet(): Promise<void> {
    for (const { y, height } of bandsOf({ ...this.layout.sheet, format: 'u8' }))
      await this.spool.write(this.count, y, this.#blank(height));
    this.count++;
  }

  #blank(rows: number): Uint8Array {
    const color = Uint8Array.from(this.paper, (value) => Math.round(value * 255));
    return Buffer.alloc(rows * this.layout.sheet.width * 4, color);
  }
}

/** A cell for each picture and each page. Sheets become pages, or else numbered files. */
export async function mergeIntoSheets(merging: Merging): Promise<ExportResult> {
  const { parts, format, path: subject, options, signal } = merging;
  const { page = format.document ? USUAL_PAPER : undefined, dpi = DOCUMENT_DPI } = options;
  const grid = merging.grid ?? gridFor(parts.reduce((sum, { pages }) => sum + pages, 0));
  const lines = parts.reduce(
    (most, { options: { caption } }) =>
      Math.max(most, caption ? caption.split('\n', MAX_CAPTION_LINES).length : 0),
    0,
  );
  const layout = layOutSheet(grid, lines, page === undefined ? undefined : { page, dpi });
  checkFits(layout.sheet, { format, subject });
  const [red, green, blue] = parseCssColor(options.matte ?? DEFAULT_MATTE) ?? [1, 1, 1];
  const paper: Rgba = [red, green, blue, 1];

  const spool = await Spool.open(layout.sheet);
  try {
    const sheets = new Sheets(spool, layout, paper);
    await forEachFrame(
      whileGathering(merging),
      async (turn) => {
        const {
          pages,
          options: { caption = '' },
        } = turn.part;
        const number = caption && pages > 1 ? ` (${turn.frame + 1}/${pages})` : '';
        const cell = await cellOf(turn, caption + number, layout, paper);
        const { data } = await turn.planner.engine.read(cell, { format: 'u8', signal });
        await sheets.add(data as Uint8Array);
      },
      ({ pages }, frames) => Math.min(pages, frames),
    );
    await sheets.flush();
    const numbered = format.frames !== 'pages';
    const written = { ...options, numbered, caption: undefined, ...(page && { page, dpi }) };
    return await spool.export(merging, { frames: sheets.count, opaque: true, options: written });
  } finally {
    await spool.close();
  }
}
