import lumaCode from '@shaders/lib/luma.wgsl?raw';
import tonesCode from '@shaders/scans/cell-tones.wgsl?raw';
import levelCode from '@shaders/scans/local-level.wgsl?raw';
import cornersCode from '@shaders/scans/shade-corners.wgsl?raw';
import code from '@shaders/scans/threshold-by-cells.wgsl?raw';
import { grow, rectOf, type Rect } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { cellsInput } from '../passes/cells';
import { cutOut } from '../passes/overlay';
import { extremeOf, lineOf } from '../regions/grow-mask';
import { ON_PAPER } from './on-paper';

const CELLS_A_RADIUS = 8;
const LEAST_REACH = 3;
/** How many times further away the paper around a filled shape is looked for. */
const FAR = 5;
/** A cell's level comes from its neighbours too, so shade must be taken to begin this much sooner. */
const SHADE_MARGIN = 2;

/** With `margin` cells beyond each edge, without which shade that deepens towards an edge would be closed over. */
function cellTones(page: Picture, cell: number, margin: number): Picture {
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    { x: (x - margin) * cell, y: (y - margin) * cell, width: width * cell, height: height * cell },
  ];
  const cells = (side: number): number => Math.ceil(side / cell) + 2 * margin;
  const tones = pass({
    kernel: [{ code: tonesCode, params: { cell: ints(cell), margin: ints(margin) } }, ON_PAPER],
    inputs: { source: { picture: page, needs, taps: cell * cell } },
    size: { width: cells(page.width), height: cells(page.height) },
    result: 'intermediate',
  });
  return withStorage(tones, 'cached');
}

function extremeInSquare(cells: Picture, sign: number, steps: number, stride: number): Picture {
  const across = extremeOf(cells, lineOf(steps, [stride, 0]), sign);
  return extremeOf(across, lineOf(steps, [0, stride]), sign);
}

/**
 * Black where a pixel is nearer to the ink than to the paper around it. The paper is what is left
 * when dark marks up to twice `radius` across are closed over, which keeps the edge of a shadow.
 */
export function adaptiveThreshold(page: Picture, level: number, radius: number): Picture {
  const cell = 2 * Math.max(1, Math.round(radius / CELLS_A_RADIUS / 2));
  const reach = Math.max(LEAST_REACH, Math.round(radius / cell));
  const tones = cellTones(page, cell, reach);
  const lightest = withStorage(extremeInSquare(tones, 1, reach, 1), 'cached');
  const closed = withStorage(extremeInSquare(lightest, -1, reach, 1), 'cached');
  const paper = pass({
    kernel: { code: cornersCode },
    inputs: {
      closed,
      shade: extremeInSquare(closed, -1, reach, 2),
      own: extremeInSquare(tones, 1, 1, 1),
    },
    result: 'intermediate',
  });
  const levels = pass({
    kernel: { code: levelCode, params: { level } },
    inputs: {
      tones: { picture: tones, needs: (rect) => [grow(rect, 1)], taps: 9 },
      near: extremeInSquare(withStorage(paper, 'cached'), -1, SHADE_MARGIN, 1),
      far: extremeInSquare(extremeInSquare(lightest, 1, reach, FAR), -1, reach, FAR),
    },
    result: 'intermediate',
  });
  return pass({
    kernel: [{ code, params: { cell } }, { code: lumaCode }],
    inputs: {
      source: page,
      levels: cellsInput(withStorage(cutOut(levels, grow(rectOf(levels), -reach)), 'cached'), cell),
    },
    result: 'computed',
    opaque: page.opaque,
  });
}
