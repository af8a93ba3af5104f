import code from '@shaders/color/hue-ranges.wgsl?raw';
import hueCode from '@shaders/lib/hue.wgsl?raw';
import { capitalised } from '../../base/strings/capitalised';
import { mapColors } from '../../imaging/passes/map-colors';
import { toHsv } from '../../pixels/color/hsv';
import { defineOperation } from '../declaring/operation';
import { SHIFT, type NumberParameter } from '../declaring/parameters';

/** A sixth of a turn apart, from red. */
export const HUE_RANGES = ['reds', 'yellows', 'greens', 'cyans', 'blues', 'magentas'] as const;

const EDGES = [
  ['fade-in', -45, 'The hue at which it begins to count.'],
  ['from', -15, 'The hue from which it counts in full.'],
  ['to', 15, 'The hue up to which it counts in full.'],
  ['fade-out', 45, 'The hue at which it has ceased to count.'],
] as const;
const ALL = 'All colours';
const TURN = { type: 'number', default: 0, min: -180, max: 180, unit: '°' } as const;

type Range = (typeof HUE_RANGES)[number];
type Name = `${Range}-${'hue' | 'saturation' | 'lightness' | (typeof EDGES)[number][0]}`;

export const HUE_SWATCHES = Object.fromEntries(
  HUE_RANGES.map((range, index) => [capitalised(range), `hsl(${index * 60} 75% 55%)`]),
);

function around(degrees: number): number {
  return (degrees + 360) % 360;
}

function slidersOf(range: Range, index: number): [string, NumberParameter][] {
  const section = capitalised(range);
  const slider = (
    name: string,
    limits: Omit<NumberParameter, 'label' | 'description'>,
    description: string,
  ): [string, NumberParameter] => [
    `${range}-${name}`,
    { ...limits, section, label: `${section} ${name.replace('-', ' ')}`, description },
  ];
  return [
    slider('hue', TURN, `Turns the ${range} round the colour wheel.`),
    slider('saturation', SHIFT, `Strengthens the ${range}. At −1 they are grey.`),
    slider('lightness', SHIFT, `Lightens or darkens the ${range}.`),
    ...EDGES.map(([name, offset, description]) =>
      slider(
        name,
        { ...TURN, default: around(index * 60 + offset), min: 0, max: 360 },
        description,
      ),
    ),
  ];
}

/** What it adds to a gain of 1. Halfway to the end of the slider the saturation is doubled. */
function gainOf(saturation: number): number {
  return saturation > 0 ? 1 / (1 - (saturation * 254) / 255) - 1 : saturation;
}

export const hueRanges = defineOperation({
  name: 'hue-ranges',
  title: 'Hue Ranges',
  group: 'Colour',
  summary: 'Does what Photoshop’s Hue/Saturation does, to all colours and to six ranges of hue.',
  keywords: 'photoshop psd colorize colourise tint color',
  recolors: true,
  parameters: {
    hue: {
      ...TURN,
      section: ALL,
      label: 'Hue',
      description: 'Turns all colours round the colour wheel.',
    },
    saturation: {
      ...SHIFT,
      section: ALL,
      label: 'Saturation',
      description: 'Strengthens all colours. At −1 they are grey.',
    },
    lightness: {
      ...SHIFT,
      section: ALL,
      label: 'Lightness',
      description: 'Fades towards white, or below 0 towards black.',
    },
    colorize: {
      type: 'boolean',
      section: ALL,
      label: 'Colourise',
      description: 'Gives every pixel this hue and saturation, and ignores the ranges.',
      default: false,
    },
    ...(Object.fromEntries(HUE_RANGES.flatMap(slidersOf)) as Record<Name, NumberParameter>),
  },

  pages: {
    label: 'Range',
    swatches: {
      [ALL]: '#909090',
      ...HUE_SWATCHES,
    },
    sectionFor(color) {
      const { hue, saturation } = toHsv(color, { hue: 0, saturation: 0, value: 0 });
      return saturation > 0 ? HUE_RANGES.map(capitalised)[Math.round(hue / 60) % 6] : undefined;
    },
  },

  passes(input, values) {
    const { hue, saturation, lightness, colorize } = values;
    const ranges = HUE_RANGES.flatMap((range) => {
      const [start = 0, ...edges] = EDGES.map(([name]) => values[`${range}-${name}`]);
      const degrees = [start, ...edges.map((edge) => around(edge - start)), values[`${range}-hue`]];
      return [
        ...degrees.map((one) => one / 60),
        gainOf(values[`${range}-saturation`]),
        values[`${range}-lightness`],
      ];
    });
    const kernel = {
      code,
      constants: { COLORIZE: colorize },
      params: {
        sixths: hue / 60,
        lightness,
        saturation: colorize ? Math.max(saturation, 0) : gainOf(saturation),
      },
      tables: { ranges: Float32Array.from(ranges) },
    };
    return mapColors(input, kernel, { code: hueCode });
  },
});
