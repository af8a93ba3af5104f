import type { Cell, Line } from '@shared/imaging/lettering/layout';
import { VERTICAL_ALIGNMENTS, type Lettering } from '@shared/imaging/lettering/lettering';
import { leadOf } from '@shared/imaging/lettering/style';
import type { Styled } from './glyph-choice';
import type { Cluster, Paragraph } from './shaping';
import { inVisualOrder } from './unicode';

/** A cluster at its place. Lengths are in pixels. */
export interface Placed extends Styled {
  readonly size: number;
  readonly left: number;
  readonly right: number;
  readonly baseline: number;
  /** Whether it is a space at the end of a line, which gets no underline. */
  readonly hangs: boolean;
  readonly glyphs: readonly { id: number; x: number; y: number }[];
}

/** Measured from the top of the box or the first line, and from the box's left or the point that lines are aligned to. */
export interface Setting {
  readonly lines: readonly Line[];
  readonly placed: readonly Placed[];
  /** Less than 1 if the letters were shrunk to fit. */
  readonly scale: number;
}

interface Measured {
  readonly cluster: Cluster;
  readonly level: number;
  readonly width: number;
}

interface Row {
  readonly paragraph: Paragraph;
  readonly items: readonly Measured[];
  readonly isLast: boolean;
  readonly splitsWord: boolean;
}

const SPACES_IN_TAB = 8;
/** Rounding must not push a line that just fits onto the next. */
const SLACK = 0.01;
const SHRINKING_ROUNDS = 12;

function sum(items: readonly Measured[]): number {
  return items.reduce((total, { width }) => total + width, 0);
}

/** Breaks paragraphs into lines and places them, with all sizes multiplied by `scale`. */
class Typesetter {
  readonly #rows: Row[];

  constructor(
    paragraphs: readonly Paragraph[],
    private readonly lettering: Lettering,
    private readonly scale: number,
  ) {
    this.#rows = paragraphs.flatMap((paragraph) => this.#wrap(paragraph));
  }

  get fits(): boolean {
    const { width = Infinity, height = Infinity } = this.lettering.box ?? {};
    const isWhole = (row: Row): boolean =>
      !row.splitsWord && sum(this.#parted(row)[0]) <= width + SLACK;
    return this.#rows.every(isWhole) && (this.#heights().at(-1)?.bottom ?? 0) <= height;
  }

  set(): Setting {
    const heights = this.#heights();
    const { height = 0, vertical = 'top' } = this.lettering.box ?? {};
    const room = Math.max(0, height - (heights.at(-1)?.bottom ?? 0));
    const down = Math.round((room * VERTICAL_ALIGNMENTS.indexOf(vertical)) / 2);
    const placed: Placed[] = [];
    const lines = this.#rows.map((row, index): Line => {
      const { top = 0, baseline = 0, bottom = 0 } = heights[index] ?? {};
      const { paragraph, items } = row;
      return {
        start: items[0]?.cluster.start ?? paragraph.start,
        end: items.at(-1)?.cluster.end ?? paragraph.end,
        ...{ top: top + down, baseline: baseline + down, bottom: bottom + down },
        rtl: paragraph.rtl,
        ...this.#place(row, baseline + down, placed),
      };
    });
    return { lines, placed, scale: this.scale };
  }

  #size({ style }: Styled): number {
    return style.size * this.scale;
  }

  #snap(length: number): number {
    return this.lettering.fractionalWidths ? length : Math.floor(length + 0.5);
  }

  #advance(cluster: Cluster): number {
    return cluster.glyphs.reduce(
      (total, { advance }) => total + this.#snap(advance * this.#size(cluster)),
      0,
    );
  }

  #spacing(cluster: Cluster): number {
    return cluster.joins ? 0 : cluster.style.letterSpacing * this.#size(cluster);
  }

  /** `before` is how much of the line has been filled. */
  #measure(cluster: Cluster, before: number, { tabSpace }: Paragraph): Measured {
    const size = this.#size(cluster);
    const own = this.#advance(cluster);
    const stop = Math.max(this.#snap(tabSpace * size), 1) * SPACES_IN_TAB;
    const spaced = own > 0 ? Math.max(0, own + this.#spacing(cluster)) : 0;
    return {
      cluster,
      level: cluster.level,
      width: cluster.kind === 'tab' ? stop - (before % stop) : spaced,
    };
  }

  #wrap(paragraph: Paragraph): Row[] {
    const { clusters } = paragraph;
    const room = (this.lettering.box?.width ?? Infinity) + SLACK;
    const rows: Row[] = [];
    let next = 0;
    do {
      const items: Measured[] = [];
      let [filled, opening, isFull] = [0, 0, false];
      for (
        let cluster = clusters[next];
        cluster && !isFull;
        cluster = clusters[next + items.length]
      ) {
        const item = this.#measure(cluster, filled, paragraph);
        if (cluster.opens) opening = items.length;
        filled += item.width;
        isFull =
          cluster.kind === 'ink' && items.length > 0 && filled - this.#spacing(cluster) > room;
        if (!isFull) items.push(item);
      }
      if (isFull && opening > 0) items.length = opening;
      rows.push({ paragraph, items, isLast: !isFull, splitsWord: isFull && opening === 0 });
      next += items.length;
    } while (next < clusters.length);
    return rows;
  }

  /** What counts towards the line's width, and the spaces that hang beyond the edge of a box. */
  #parted({ items, paragraph }: Row): [Measured[], Measured[]] {
    const count = this.lettering.box
      ? items.findLastIndex(({ cluster }) => cluster.kind === 'ink') + 1
      : items.length;
    // The spacing after the last letter would push centred text aside.
    const body = items
      .slice(0, count)
      .map((item, index) =>
        index === count - 1
          ? { ...item, width: Math.max(0, item.width - this.#spacing(item.cluster)) }
          : item,
      );
    return [body, items.slice(count).map((item) => ({ ...item, level: Number(paragraph.rtl) }))];
  }

  #heights(): Pick<Line, 'top' | 'baseline' | 'bottom'>[] {
    let above: { baseline: number; descent: number } | undefined;
    return this.#rows.map(({ items, paragraph }) => {
      const parts: Styled[] = items.length > 0 ? items.map(({ cluster }) => cluster) : [paragraph];
      const most = (ems: (part: Styled) => number): number =>
        parts.reduce((greatest, part) => Math.max(greatest, ems(part) * this.#size(part)), 0);
      const ascent = Math.ceil(most(({ face }) => face.ascent) - SLACK);
      const descent = Math.ceil(most(({ face }) => face.descent) - SLACK);
      const leading = most(({ style }) => style.lineSpacing);
      const exact = above ? above.baseline + (leading || above.descent + ascent) : ascent;
      above = { baseline: exact, descent };
      // On a whole pixel, the feet of the letters are sharp.
      const baseline = Math.round(exact);
      return { top: baseline - ascent, baseline, bottom: baseline + descent };
    });
  }

  /** Widens the spaces between words, or where there are none, those between letters that may be parted. */
  #justified(body: readonly Measured[], room: number): Measured[] {
    const first = body.findIndex(({ cluster }) => cluster.kind === 'ink');
    const spaces = body.filter(({ cluster }, index) => cluster.kind === 'space' && index > first);
    const gaps = new Set(
      spaces.length > 0 ? spaces : body.filter((_, index) => body[index + 1]?.cluster.opens),
    );
    return body.map((item) =>
      gaps.has(item) ? { ...item, width: item.width + room / gaps.size } : item,
    );
  }

  #place(row: Row, baseline: number, placed: Placed[]): Pick<Line, 'x' | 'cells'> {
    const { style, rtl } = row.paragraph;
    const { box } = this.lettering;
    const [natural, hanging] = this.#parted(row);
    const fills = box && style.align === 'justify' && !row.isLast;
    const body = fills ? this.#justified(natural, box.width - sum(natural)) : natural;
    const x = this.#snap(((box?.width ?? 0) - sum(body)) * leadOf(style.align, rtl));
    const cells: Cell[] = [];
    let left = rtl ? x - sum(hanging) : x;
    for (const item of inVisualOrder([...body, ...hanging])) {
      const { cluster, width } = item;
      const [size, backwards] = [this.#size(cluster), item.level % 2 === 1];
      const own = this.#advance(cluster);
      const raised = baseline - Math.round(cluster.style.rise * size);
      // What is added to a letter comes after it.
      let pen = this.#snap(backwards ? left + width - own : left);
      const glyphs = cluster.glyphs.map((glyph) => {
        const at = {
          id: glyph.id,
          x: pen + this.#snap(glyph.x * size),
          y: raised + this.#snap(glyph.y * size),
        };
        pen += this.#snap(glyph.advance * size);
        return at;
      });
      const { face, letters } = cluster;
      placed.push({
        style: cluster.style,
        face,
        size,
        left,
        right: left + width,
        baseline: raised,
        glyphs,
        hangs: hanging.includes(item),
      });
      const share = width / letters.length;
      for (const range of backwards ? letters.toReversed() : letters) {
        cells.push({ ...range, left, right: left + share, rtl: backwards });
        left += share;
      }
    }
    return { x, cells };
  }
}

export function setLines(paragraphs: readonly Paragraph[], lettering: Lettering): Setting {
  const at = (scale: number): Typesetter => new Typesetter(paragraphs, lettering, scale);
  const whole = at(1);
  if (!lettering.box?.shrink || whole.fits) return whole.set();
  let [fitting, tooLarge] = [1 / lettering.size, 1];
  for (let round = 0; round < SHRINKING_ROUNDS; round++) {
    const middle = Math.sqrt(fitting * tooLarge);
    if (at(middle).fits) fitting = middle;
    else tooLarge = middle;
  }
  return at(fitting).set();
}
