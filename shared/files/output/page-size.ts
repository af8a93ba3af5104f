import type { Size } from '../../base/geometry/rect';

export const POINTS_PER_INCH = 72;
/** PDF's limits for a side, in points. */
export const PAGE_SIDES = { least: 3, most: 14_400 } as const;

const PER_INCH: Readonly<Record<string, number>> = { mm: 25.4, cm: 2.54, in: 1, pt: 72 };

const PAPERS: Readonly<Record<string, string>> = {
  a0: '841x1189mm',
  a1: '594x841mm',
  a2: '420x594mm',
  a3: '297x420mm',
  a4: '210x297mm',
  a5: '148x210mm',
  a6: '105x148mm',
  letter: '8.5x11in',
  legal: '8.5x14in',
  tabloid: '11x17in',
};

export const PAPER_NAMES = Object.keys(PAPERS);

function measured(text: string): Size | undefined {
  const [, across, ownUnit, down, unit = ''] =
    /^(\d+(?:[.,]\d+)?) ?(mm|cm|in|pt)? ?[x×] ?(\d+(?:[.,]\d+)?) ?(mm|cm|in|pt)$/.exec(text) ?? [];
  const points = (length = '', of = unit): number =>
    (Number(length.replace(',', '.')) * POINTS_PER_INCH) / (PER_INCH[of] ?? NaN);
  const size = { width: points(across, ownUnit), height: points(down) };
  const legal = (side: number): boolean => side >= PAGE_SIDES.least && side <= PAGE_SIDES.most;
  return legal(size.width) && legal(size.height) ? size : undefined;
}

/**
 * In points, or undefined if the text is no size. A paper that is given by its name alone turns to
 * suit what is on it, which may be `wide`.
 */
export function pageSize(text: string, wide = false): Size | undefined {
  const lower = text.toLowerCase();
  const [, name = '', way] = /^(\w+)(?:[- ](portrait|landscape))?$/.exec(lower) ?? [];
  const paper = Object.hasOwn(PAPERS, name) ? measured(PAPERS[name] ?? '') : undefined;
  if (!paper) return measured(lower);
  return (way ? way === 'landscape' : wide) ? { width: paper.height, height: paper.width } : paper;
}
