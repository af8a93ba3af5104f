import { readFile } from 'node:fs/promises';
import type { Font as OtherFont } from 'fontkit';
import * as hb from 'harfbuzzjs';
import { LRUCache } from 'lru-cache';
import { UserError } from '@shared/base/errors';
import { fromEdges, type Rect } from '@shared/base/geometry/rect';
import { installedCatalog } from './catalog';
import type { FaceEntry, FaceRequest } from './face';
import { characterMapOf } from './font-file';

/** HarfBuzz counts in whole numbers, so an em is made large. */
export const UNITS = 16_384;
const PNG_SIZE_AT = 16;
const FILE_BYTES_KEPT = 400e6;

/** A face whose file has been read. Lengths are in ems, and y goes down. */
export class Typeface {
  readonly font: hb.Font;
  readonly ascent: number;
  readonly descent: number;
  readonly hasColors: boolean;
  /** What shapes it in place of HarfBuzz, if that cannot. */
  other: OtherFont | undefined;
  readonly #inks = new Map<number, Rect | undefined>();

  constructor(
    readonly entry: FaceEntry,
    blob: hb.Blob,
  ) {
    const face = new hb.Face(blob, entry.index);
    this.font = new hb.Font(face);
    this.font.setScale(UNITS, UNITS);
    const { ascender, descender } = this.font.hExtents();
    [this.ascent, this.descent] = [ascender / UNITS, -descender / UNITS];
    this.hasColors = face.hasColorPng() || face.hasColorLayers() || face.hasColorPaint();
  }

  /** Undefined for a glyph that draws nothing. */
  inkOf(glyph: number): Rect | undefined {
    if (!this.#inks.has(glyph)) {
      const {
        xBearing: x = 0,
        yBearing: y = 0,
        width = 0,
        height = 0,
      } = this.font.glyphExtents(glyph) ?? {};
      const ink = fromEdges(x / UNITS, -y / UNITS, (x + width) / UNITS, -(y + height) / UNITS);
      this.#inks.set(glyph, width && height ? ink : this.#pictureOf(glyph));
    }
    return this.#inks.get(glyph);
  }

  /** Where a line under or through the letters has its top, and how thick it is. */
  rule(kind: 'UNDERLINE' | 'STRIKEOUT'): { y: number; height: number } {
    const metric = (tag: hb.MetricsTag): number =>
      this.font.getMetricPositionWithFallback(tag) / UNITS;
    return {
      y: -metric(hb.MetricsTag[`${kind}_OFFSET`]),
      height: metric(hb.MetricsTag[`${kind}_SIZE`]),
    };
  }

  /** This build of HarfBuzz does not measure bitmaps. They fill their width, in the middle of the line. */
  #pictureOf(glyph: number): Rect | undefined {
    const png = this.hasColors && this.font.getGlyphColorPng(glyph);
    if (!png || png.length < PNG_SIZE_AT + 8) return undefined;
    const header = new DataView(png.buffer, png.byteOffset + PNG_SIZE_AT);
    const width = this.font.glyphHAdvance(glyph) / UNITS;
    const height = (width * header.getUint32(4)) / Math.max(1, header.getUint32(0));
    return { x: 0, y: (this.descent - this.ascent - height) / 2, width, height };
  }
}

/** The faces of a collection, and the instances of a variable font, share one copy of their file. */
const files = new LRUCache<
  string,
  { blob: hb.Blob; bytes: number; faces: Map<number, Promise<Typeface>> }
>({
  maxSize: FILE_BYTES_KEPT,
  sizeCalculation: ({ bytes }) => Math.min(bytes + 1, FILE_BYTES_KEPT),
  ignoreFetchAbort: true,
  async fetchMethod(path) {
    const data = await readFile(path);
    return { blob: new hb.Blob(data), bytes: data.length, faces: new Map() };
  },
});

/** This build of HarfBuzz reads neither Apple's table of ligatures nor the old table of kerning. */
function needsFontkit(face: hb.Face): boolean {
  const has = (table: string): boolean => face.referenceTable(table) !== undefined;
  const kernsOldWay = !face.getTableFeatureTags('GPOS').includes('kern') && has('kern');
  return (kernsOldWay || (has('morx') && !has('GSUB'))) && !has('fvar');
}

async function open(entry: FaceEntry, blob: hb.Blob): Promise<Typeface> {
  const typeface = new Typeface(entry, blob);
  if (needsFontkit(typeface.font.face)) {
    const { create } = await import('fontkit');
    const opened = await readFile(entry.path)
      .then((bytes) => create(bytes))
      .catch(() => undefined);
    typeface.other = opened && 'fonts' in opened ? opened.fonts[entry.index] : opened;
  }
  return typeface;
}

/** Undefined if its file has gone. */
async function load(entry: FaceEntry): Promise<Typeface | undefined> {
  const file = await files.fetch(entry.path).catch(() => undefined);
  if (!file) return undefined;
  const face = file.faces.get(entry.index) ?? open(entry, file.blob);
  file.faces.set(entry.index, face);
  return face;
}

const characterMaps = new WeakMap<FaceEntry, hb.Font>();

async function covers(entry: FaceEntry, letters: string): Promise<boolean> {
  const map =
    characterMaps.get(entry) ??
    new hb.Font(
      new hb.Face(new hb.Blob(await characterMapOf(entry).catch(() => new Uint8Array(1)))),
    );
  characterMaps.set(entry, map);
  const has = (letter: string): boolean =>
    map.nominalGlyph(letter.codePointAt(0) ?? 0) !== undefined;
  // HarfBuzz joins a letter and its accent, or parts them, to suit the font.
  return [letters, letters.normalize('NFC'), letters.normalize('NFD')].some((form) =>
    [...form].every(has),
  );
}

const chosen = new LRUCache<string, FaceEntry | false>({ max: 20_000 });

/** The best face that has all of the letters. */
export async function faceWith(
  request: FaceRequest,
  letters: string,
): Promise<Typeface | undefined> {
  const { family, weight, italic, language } = request;
  const key = JSON.stringify([family, weight, italic, language, letters]);
  const known = chosen.get(key);
  if (known !== undefined) return known ? load(known) : undefined;
  for await (const entry of (await installedCatalog()).candidates(request)) {
    const face = (await covers(entry, letters)) && (await load(entry));
    if (!face) continue;
    chosen.set(key, entry);
    return face;
  }
  chosen.set(key, false);
  return undefined;
}

/** The face that is asked for, or that which takes its place. */
export async function faceFor(request: FaceRequest): Promise<Typeface> {
  const face = await faceWith(request, '');
  if (face) return face;
  throw new UserError('font-missing', 'No font is installed, so text cannot be drawn.');
}
