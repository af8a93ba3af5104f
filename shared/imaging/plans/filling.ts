import code from '@shaders/draw/gradient-fill.wgsl?raw';
import type { Rect } from '../../base/geometry/rect';
import { pass } from '../../engine/picture';
import { parseCssColor } from '../../pixels/color/css-color';
import { GRADIENT_STYLES, type Fill } from '../../pixels/color/fill';
import { rampKernel } from '../passes/gradient';
import { sizeAtLevel } from '../passes/reduce';
import { solidPlan } from './placing';
import { createPlan, type Encoding, type Plan } from './plan';

/** Covers `rect`. A gradient is laid over `box`, which is in the same coordinates. */
export function fillPlan(fill: Fill, rect: Rect, encoding: Encoding, box: Rect = rect): Plan {
  if (typeof fill === 'string') return solidPlan(rect, encoding, parseCssColor(fill));
  const { depth, space } = encoding;
  const radians = (fill.angle * Math.PI) / 180;
  const [across, down] = [Math.cos(radians), -Math.sin(radians)];
  const span = Math.min(
    Math.max(box.width, 1) / Math.abs(across),
    Math.max(box.height, 1) / Math.abs(down),
  );
  const half = (span * fill.scale) / 2;
  const axis = [across / half, down / half] as const;
  const middle = [
    box.x - rect.x + box.width * (0.5 + fill.offset.x),
    box.y - rect.y + box.height * (0.5 + fill.offset.y),
  ] as const;
  const ramp = rampKernel(fill, space);
  const constants = { STYLE: GRADIENT_STYLES.indexOf(fill.style) };
  return createPlan(rect, (level) =>
    pass({
      kernel: [{ code, constants, params: { axis, middle, pitch: 2 ** level } }, ramp],
      inputs: {},
      size: sizeAtLevel(rect, level),
      depth,
      space,
      result: 'computed',
      opaque: fill.opacities.every(({ opacity }) => opacity === 1),
      effort: 8,
    }),
  );
}
