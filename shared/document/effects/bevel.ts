import { contoured, distanceTo, inverse, lit, mixed } from '../../imaging/effects/fields';
import { rescaled, softened, stored, type Field } from '../../imaging/effects/fields';
import { ANGLE, BLEND, COLOR, CONTOUR, OPACITY, SHARE, SIZE } from './common';
import { defineEffect } from './declaration';

const SIDES = {
  'inner-bevel': 'inside',
  'outer-bevel': 'outside',
  emboss: 'both',
  'pillow-emboss': 'both',
} as const;

/** In pixels: the blur that takes the tool marks off a chiselled edge. */
const SOFT_CHISEL = 3;

/** An emboss is half as wide as a bevel on each side, and this much steeper. */
const EMBOSS_HEIGHT = 4 / 3;

/** Rises evenly from 0 at `reach` outside the edge to 1 as far inside it. */
function chiselled(shape: Field, reach: number): Field {
  const slope = (from: Field): Field => rescaled(distanceTo(from, reach), 0, reach + 0.5);
  return mixed(slope(inverse(shape)), slope(shape), [0.5, -0.5, 0.5]);
}

export const bevel = defineEffect({
  title: 'Bevel and Emboss',
  repeats: false,
  settings: {
    style: {
      type: 'choice',
      label: 'Style',
      choices: ['inner-bevel', 'outer-bevel', 'emboss', 'pillow-emboss'],
      default: 'inner-bevel',
    },
    technique: {
      type: 'choice',
      label: 'Technique',
      choices: ['smooth', 'chisel-hard', 'chisel-soft'],
      default: 'smooth',
    },
    depth: { ...SHARE, label: 'Depth', default: 1, min: 0.01, max: 10, slider: [0.01, 5] },
    direction: { type: 'choice', label: 'Direction', choices: ['up', 'down'], default: 'up' },
    size: { ...SIZE, default: 7 },
    soften: { ...SIZE, label: 'Soften', default: 0, slider: [0, 16] },
    angle: ANGLE,
    altitude: {
      type: 'angle',
      label: 'Altitude',
      description: 'How high the light stands over the picture.',
      default: 30,
      min: 0,
      max: 90,
    },
    contour: { ...CONTOUR, label: 'Gloss', description: 'How light turns into shade.' },
    highlightColor: { ...COLOR, label: 'Highlight', default: '#ffffff' },
    highlightBlend: { ...BLEND, label: 'Highlight mode', default: 'screen' },
    highlightOpacity: { ...OPACITY, label: 'Highlight opacity', default: 0.75 },
    shadowColor: { ...COLOR, label: 'Shadow' },
    shadowBlend: { ...BLEND, label: 'Shadow mode', default: 'multiply' },
    shadowOpacity: { ...OPACITY, label: 'Shadow opacity', default: 0.75 },
  },
  spill: ({ style, size, soften }) => (style === 'inner-bevel' ? 0 : size + soften + SOFT_CHISEL),
  reach: ({ soften }) => soften + SOFT_CHISEL,
  coats(values, { shape, scale, paint }) {
    const { style, technique, depth, direction, size, soften, contour } = values;
    const side = SIDES[style];
    const reach = (side === 'both' ? Math.ceil(size / 2) : size) * scale;
    const height = side === 'both' ? EMBOSS_HEIGHT * reach : reach;
    const heights =
      technique === 'smooth'
        ? softened(shape, reach)
        : softened(chiselled(shape, reach), technique === 'chisel-soft' ? SOFT_CHISEL * scale : 0);
    const [around, up] = [(values.angle * Math.PI) / 180, (values.altitude * Math.PI) / 180];
    const level = Math.sin(up);
    const light = lit(heights, {
      rise: height * depth * (direction === 'up' ? 1 : -1),
      light: [Math.cos(around) * Math.cos(up), -Math.sin(around) * Math.cos(up), level],
      pillow: style === 'pillow-emboss' ? shape : undefined,
    });
    const gloss = stored(softened(contoured(light, contour), soften * scale));
    return [
      {
        stage: 'above',
        side,
        paint: paint(values.shadowColor),
        coverage: rescaled(gloss, level, -1e-4),
        blend: values.shadowBlend,
        opacity: values.shadowOpacity,
      },
      {
        stage: 'above',
        side,
        paint: paint(values.highlightColor),
        coverage: rescaled(gloss, level, 1 + 1e-4),
        blend: values.highlightBlend,
        opacity: values.highlightOpacity,
      },
    ];
  },
});
