import { SRGB } from '@shared/pixels/color/color-space';
import { createAdjustment, createGroup, createLayer } from '@shared/document/create';
import { createLayerMask } from '@shared/document/mask-edits';
import { createStep } from '@shared/document/step-edits';
import { maskOfShape } from '@shared/document/marks/mask';
import { drawPixels, randomPixels } from './pictures';

export const CANVAS = { x: -2, y: 1, width: 21, height: 14 };

/** By reference. */
export const IMAGES = {
  solid: randomPixels(24, 18, 'u8', { seed: 1, opaque: true }),
  wide: randomPixels(19, 9, 'u8', { seed: 2 }),
  tall: randomPixels(10, 16, 'u8', { seed: 3 }),
  ramp: drawPixels(16, 12, 'u8', (x, y) => [...Array(3).fill((x * 17 + y * 40) % 256), 255]),
};

export const step = (op, values = {}) => createStep({ op, values });
export const image = (reference, x, y, more = {}) => ({
  ...createLayer({ name: reference, reference }, { x, y }),
  ...more,
});
export const group = (layers, more = {}) => ({ ...createGroup('Group', layers), ...more });
export const inverting = (more = {}) => ({
  ...createAdjustment('Invert', [step('invert')]),
  ...more,
});
export const background = () => image('solid', -3, -1);

export function masked(layer, more = {}) {
  const shape = maskOfShape({ kind: 'image', source: 'ramp', offset: { x: 1, y: 2 } });
  return { ...layer, mask: { ...createLayerMask(layer, shape), ...more } };
}

export function documentOf(layers, canvas = CANVAS) {
  return { canvas, depth: 'u8', space: SRGB, layers, assets: {} };
}

const wide = (more) => image('wide', 0, 4, more);
const tall = (more) => image('tall', 5, -2, more);
const pair = () => [wide({ blend: 'multiply' }), tall({ blend: 'screen', opacity: 0.6 })];

/** One arrangement for each rule of compositing. Fractions are whole 255ths, as PSD stores them. */
export const SCENES = {
  'a pass-through group': [background(), group(pair())],
  'an isolated group': [
    background(),
    group(pair(), { passThrough: false, blend: 'overlay', opacity: 0.8 }),
  ],
  'a faded, masked pass-through group': [tall(), masked(group(pair(), { opacity: 0.6 }))],
  'masks at half density and switched off': [
    background(),
    masked(wide(), { density: 0.4 }),
    masked(tall(), { enabled: false }),
  ],
  clipping: [
    background(),
    masked(wide({ opacity: 0.8, blend: 'difference' })),
    tall({ clipped: true, blend: 'multiply' }),
    tall({ clipped: true, visible: false }),
  ],
  'clipping to a hidden layer': [background(), wide({ visible: false }), tall({ clipped: true })],
  'clipping to a group, and to nothing': [
    tall({ clipped: true }),
    group([wide()]),
    tall({ clipped: true, opacity: 0.4 }),
  ],
  'a masked adjustment': [
    wide(),
    tall(),
    masked(inverting({ opacity: 0.8, blend: 'darken' })),
    tall({ opacity: 0.2 }),
  ],
  'a clipped adjustment': [background(), wide(), inverting({ clipped: true, opacity: 0.6 })],
  'adjustments in groups': [
    background(),
    group([wide(), inverting()], { passThrough: false }),
    group([tall(), masked(inverting())]),
  ],
};
