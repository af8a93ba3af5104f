import { enclose, fromEdges, grow, type Rect } from '@shared/base/geometry/rect';
import { SEMIBOLD, weightOf } from '@shared/imaging/lettering/style';
import { opaqueHex, parseCssColor } from '@shared/pixels/color/css-color';
import { paintGlyph } from './color-glyphs';
import type { Placed } from './lines';
import { UNITS } from './typeface';
import type { Styled } from './glyph-choice';

/** For a family with no italic or no bold: how far a letter leans, and how much wider a stroke gets, in ems. */
const [SLANT, THICKENING] = [0.2, 1 / 24];

interface Mark {
  readonly color: string;
  readonly markup: string;
  readonly ink: Rect;
}

/** Which styles have to be made up from the face that there is. */
function fakedOf({ style, face: { entry, hasColors } }: Styled): {
  bold: boolean;
  italic: boolean;
} {
  return {
    bold: !hasColors && weightOf(style) >= SEMIBOLD && entry.weight <= 500,
    italic: !hasColors && style.italic && !entry.italic,
  };
}

/** The glyphs as SVG, each defined once. Nothing that the user typed gets into it. */
export class Drawing {
  /** On whole pixels. Undefined if nothing shows. */
  readonly ink: Rect | undefined;
  #hasPictures = false;
  readonly #definitions: string[] = [];
  readonly #marks: Mark[];

  constructor(placed: readonly Placed[]) {
    const ids = new Map<Placed['face'], Map<number, string>>();
    const idOf = ({ face }: Placed, glyph: number): string => {
      const known = ids.get(face) ?? new Map<number, string>();
      const id = known.get(glyph) ?? this.#define(face, glyph);
      ids.set(face, known.set(glyph, id));
      return id;
    };
    this.#marks = [...placed.flatMap((part) => this.#glyphs(part, idOf)), ...this.#rules(placed)];
    if (this.#marks.length === 0) return;
    const { x, y, width, height } = this.#marks
      .map(({ ink }) => ink)
      .reduce((all, ink) => enclose([all, ink]));
    this.ink = fromEdges(Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height));
  }

  /** Whether filling its shapes with this one colour gives its look. */
  isAllIn(color: string): boolean {
    return !this.#hasPictures && this.#marks.every((mark) => mark.color === color);
  }

  svg({ x, y, width, height }: Rect, colored: boolean): string {
    const groups: { color: string; markup: string }[] = [];
    for (const mark of this.#marks) {
      const [last, color] = [groups.at(-1), colored ? mark.color : 'black'];
      if (last?.color === color) last.markup += mark.markup;
      else groups.push({ color, markup: mark.markup });
    }
    const body = groups.map(({ color, markup }) => {
      const rgba = parseCssColor(color) ?? [0, 0, 0, 0];
      return `<g fill="${opaqueHex(rgba)}" color="${opaqueHex(rgba)}" opacity="${rgba[3]}">${markup}</g>`;
    });
    const size = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} stroke-linejoin="round"><defs>${this.#definitions.join('')}</defs>${body.join('')}</svg>`;
  }

  #define(face: Placed['face'], glyph: number): string {
    const id = `g${this.#definitions.length}`;
    const painted = paintGlyph(face, glyph, id);
    this.#hasPictures ||= painted !== undefined;
    this.#definitions.push(
      painted === undefined
        ? `<path id="${id}" d="${face.font.glyphToPath(glyph)}"/>`
        : `<g id="${id}">${painted}</g>`,
    );
    return id;
  }

  #glyphs(part: Placed, idOf: (part: Placed, glyph: number) => string): Mark[] {
    const { face, size, style } = part;
    const faked = fakedOf(part);
    const [slant, scale] = [faked.italic ? SLANT : 0, size / UNITS];
    const stroke = faked.bold ? ` stroke="currentColor" stroke-width="${THICKENING * UNITS}"` : '';
    return part.glyphs.flatMap(({ id, x, y }) => {
      const own = face.inkOf(id);
      if (!own) return [];
      const ems = grow(own, faked.bold ? THICKENING / 2 : 0);
      const [top, bottom] = [ems.y, ems.y + ems.height];
      const [left, right] = [ems.x - slant * bottom, ems.x + ems.width - slant * top];
      return {
        color: style.color,
        markup: `<use href="#${idOf(part, id)}" transform="matrix(${scale} 0 ${slant * scale} ${-scale} ${x} ${y})"${stroke}/>`,
        ink: fromEdges(x + left * size, y + top * size, x + right * size, y + bottom * size),
      };
    });
  }

  /** Neighbours share one line, or a seam would show between them. */
  #rules(placed: readonly Placed[]): Mark[] {
    return (['underline', 'strikethrough'] as const).flatMap((kind) => {
      const stretches: { first: Placed; right: number }[] = [];
      for (const part of placed.filter(({ style, hangs }) => style[kind] && !hangs)) {
        const last = stretches.at(-1);
        const continues = last?.first.style === part.style && last.first.baseline === part.baseline;
        if (continues && Math.abs(last.right - part.left) < 0.01) last.right = part.right;
        else stretches.push({ first: part, right: part.right });
      }
      return stretches.map(({ first: { face, size, left, baseline, style }, right }) => {
        const rule = face.rule(kind === 'underline' ? 'UNDERLINE' : 'STRIKEOUT');
        const top = baseline + Math.round(rule.y * size);
        const ink = fromEdges(left, top, right, top + Math.max(1, Math.round(rule.height * size)));
        return {
          color: style.color,
          ink,
          markup: `<rect x="${left}" y="${top}" width="${ink.width}" height="${ink.height}"/>`,
        };
      });
    });
  }
}
