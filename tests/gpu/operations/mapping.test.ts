import { LINEAR_SRGB } from '@shared/pixels/color/color-space';
import { invert } from '@shared/base/geometry/matrix';
import { isAffine } from '@shared/base/geometry/affine';
import { project } from '@shared/base/geometry/projection';
import { OPERATIONS } from '@shared/operations/registry';
import { describe, expect, test } from 'vitest';
import { engine, plannerFor, sourceOf } from '../../support/gpu';
import { drawPixels, pixelAt } from '../../support/pictures';

const [WIDTH, HEIGHT] = [61, 44];
const ORIGIN = { x: -7, y: 12 };

/** Each pixel holds its own position, which any filter carries along. The border says nothing. */
const positions = sourceOf(
  drawPixels(WIDTH, HEIGHT, 'f32', (x, y) => {
    const inner = x > 1 && y > 1 && x < WIDTH - 2 && y < HEIGHT - 2;
    return [x + 0.5, y + 0.5, inner ? 1 : 0, 1];
  }),
  { space: LINEAR_SRGB },
);

async function planned({ op, ...values }) {
  const planner = plannerFor(engine);
  return planner.step({ ...planner.source(positions), ...ORIGIN }, { op, values });
}

const corners = {
  'top-left-x': 9,
  'top-left-y': 4,
  'top-right-x': 55,
  'bottom-right-y': 35,
  'bottom-left-x': 3,
};

/** With how far a pixel may be from its place, in pixels of the input. Picking is off by up to half. */
const EDITS = [
  [{ op: 'flip' }, 0],
  [{ op: 'flip', axis: 'vertical' }, 0],
  [{ op: 'flip', axis: 'both' }, 0],
  [{ op: 'crop', x: 5, y: 3, width: 30, anchor: 'bottom-right' }, 0],
  [{ op: 'pad', left: 4, top: 9, aspect: '1:1' }, 0],
  [{ op: 'trim', tolerance: 1, color: 'transparent' }, 0],
  [{ op: 'rotate' }, 0],
  [{ op: 'rotate', angle: -90 }, 0],
  [{ op: 'rotate', angle: 180 }, 0],
  [{ op: 'rotate', angle: 90, canvas: 'keep' }, 0.01],
  [{ op: 'rotate', angle: 33 }, 0.01],
  [{ op: 'rotate', angle: -200, canvas: 'keep' }, 0.01],
  [{ op: 'deskew' }, 0],
  [{ op: 'shrink', factor: 2.3, filter: 'box' }, 0.15],
  [{ op: 'shrink', factor: 7, filter: 'pick' }, 0.5],
  [{ op: 'resize', width: 40, filter: 'cubic' }, 0.1],
  [{ op: 'resize', width: 90, height: 30, fit: 'stretch', enlarge: true, filter: 'cubic' }, 0.1],
  [{ op: 'resize', width: 20, height: 35, fit: 'cover', anchor: 'right', filter: 'cubic' }, 0.1],
  [{ op: 'resize', width: 45, height: 60, fit: 'pad', filter: 'nearest' }, 0.5],
  [{ op: 'perspective', ...corners }, 0.01],
  [{ op: 'perspective', ...corners, mode: 'straighten' }, 0.01],
  [{ op: 'drop-shadow', x: -6, y: -4, sigma: 1, opacity: 0 }, 0],
];

describe('the declared mapping', () => {
  test.each(EDITS)('of %j is where the shader puts each pixel', async (edit, tolerance) => {
    const { output, mapping } = await planned(edit);
    const pixels = await engine.read(output.at(0));
    let [compared, worst] = [0, 0];
    for (let y = 0; y < pixels.height; y++) {
      for (let x = 0; x < pixels.width; x++) {
        const [across, down, inner, alpha] = pixelAt(pixels, x, y);
        if (Math.abs(inner - 1) > 1e-4 || alpha < 0.9999) continue;
        const from = project(invert(mapping), { x: output.x + x + 0.5, y: output.y + y + 0.5 });
        const off = [from.x - ORIGIN.x - across, from.y - ORIGIN.y - down];
        worst = Math.max(worst, ...off.map(Math.abs));
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(30);
    expect(worst).toBeLessThan(tolerance + 1e-3);
  });

  test('is tested for every operation that has one', () => {
    const declaring = OPERATIONS.filter(({ mapping }) => mapping).map(({ name }) => name);
    expect(EDITS.map(([{ op }]) => op)).toEqual(expect.arrayContaining(declaring));
  });

  test('is there for everything in the Geometry menu', () => {
    expect(OPERATIONS.filter(({ group, mapping }) => group === 'Geometry' && !mapping)).toEqual([]);
  });

  test('is affine unless there is perspective in it', async () => {
    for (const [edit] of EDITS)
      expect(isAffine((await planned(edit)).mapping)).toBe(edit.op !== 'perspective');
  });
});
