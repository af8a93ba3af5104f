import type { Size } from '@shared/base/geometry/rect';
import { rectOf } from '@shared/base/geometry/rect';
import type { Picture } from '@shared/engine/picture';
import { overlay, solid } from '@shared/imaging/passes/overlay';
import { createPlan } from '@shared/imaging/plans/plan';
import { SRGB } from '@shared/pixels/color/color-space';
import type { Rgba } from '@shared/pixels/color/css-color';
import { fitted } from './animation';
import type { Turn } from './merging';
import type { SheetLayout } from './sheet-layout';
import { forSpool } from './spool';

export const MAX_CAPTION_LINES = 3;
const MAX_LINE_LETTERS = 200;
/** A long caption shrinks this far, and then loses its middle. */
const SMALLEST_SHARE = 0.7;

/** Names differ most at their ends, so those stay. */
function shortened(letters: readonly string[], count: number): string {
  if (letters.length <= count) return letters.join('');
  const tail = (count - 1) >> 1;
  return [...letters.slice(0, count - 1 - tail), '…', ...letters.slice(letters.length - tail)].join(
    '',
  );
}

async function captioned(
  { planner, request: { signal } }: Turn,
  cell: Picture,
  caption: string,
  top: number,
  { picture, fontSize }: SheetLayout,
  [red, green, blue]: Rgba,
): Promise<Picture> {
  const lines = caption
    .split('\n', MAX_CAPTION_LINES)
    .map((line) => Array.from(new Intl.Segmenter().segment(line), ({ segment }) => segment));
  const color = red + green + blue > 1.5 ? '#222' : '#eee';
  const place = { anchor: 'top', x: 0, y: top + Math.round(fontSize / 4) };
  const plan = createPlan(rectOf(cell), () => cell);
  const smallest = Math.ceil(fontSize * SMALLEST_SHARE);
  let count = Math.min(MAX_LINE_LETTERS, Math.max(...lines.map(({ length }) => length)));
  for (let size = fontSize; ;) {
    const text = lines.map((letters) => shortened(letters, count)).join('\n');
    const edit = { op: 'text', values: { text, size, color, ...place } };
    const { output, analysis } = await planner.step(plan, edit, { signal });
    const share = picture.width / (analysis as Size).width;
    if (share >= 1 || (count === 1 && size === smallest)) return output.at(0);
    if (size > smallest) size = Math.max(smallest, Math.floor(size * share));
    else count = Math.max(1, Math.floor(count * share));
  }
}

/** One picture and its caption, opaque on the paper's colour. */
export async function cellOf(
  turn: Turn,
  caption: string,
  layout: SheetLayout,
  paper: Rgba,
): Promise<Picture> {
  const { cell, picture, padding } = layout;
  const edited = await turn.request.picture(turn.frame);
  const small = forSpool(await fitted(turn, edited, picture));
  // At the foot of the cell, a wide picture's caption would seem to be the next one's.
  const height = Math.min(picture.height, (edited.height * picture.width) / edited.width);
  const below = padding + Math.ceil((picture.height + height) / 2);
  const ground = solid(paper, { ...cell, depth: 'u8', space: SRGB });
  const placed = overlay(ground, small, { x: padding, y: padding });
  return caption.trim() ? captioned(turn, placed, caption, below, layout, paper) : placed;
}
