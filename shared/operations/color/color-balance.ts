import { clamp } from '../../base/geometry/rect';
import { mapTones, type ToneCurve } from '../../imaging/passes/map-tones';
import { hermite } from '../../pixels/color/hermite';
import { defineOperation } from '../declaring/operation';
import { SHIFT, type NumberParameter } from '../declaring/parameters';

export const TONES = {
  shadows: 'Shadows',
  midtones: 'Midtones',
  highlights: 'Highlights',
} as const;
const OPPOSITES = { red: 'cyan', green: 'magenta', blue: 'yellow' } as const;
/** How far the end of a slider moves the black or the white point. */
const REACH = 100 / 255;

type Tone = keyof typeof TONES;
type Channel = keyof typeof OPPOSITES;

const CHANNELS = Object.keys(OPPOSITES) as Channel[];

const SLIDERS = Object.entries(TONES).flatMap(([tone, section]) =>
  Object.entries(OPPOSITES).map(([color, opposite]): [string, NumberParameter] => [
    `${tone}-${color}`,
    {
      ...SHIFT,
      section,
      label: `${section} ${opposite}–${color}`,
      description: `Takes the ${tone} towards ${color}, or below 0 towards ${opposite}.`,
      track: [opposite, '#909090', color],
    },
  ]),
);

/** Photoshop's Levels. Its gamma is eased out of black, where a power would be infinitely steep. */
function levelsCurve(black: number, white: number, gamma: number): ToneCurve {
  const [power, firstSlope] = [1 / gamma, 2 ** gamma];
  const toe = gamma > 1 ? 2 * firstSlope ** (1 / (power - 1)) : 0;
  return (value) => {
    const x = clamp((value - black) / (white - black), 0, 1);
    if (x >= toe) return x ** power;
    return hermite([0, 0, firstSlope], [toe, toe ** power, power * toe ** (power - 1)], x);
  };
}

export const colorBalance = defineOperation({
  name: 'color-balance',
  title: 'Colour Balance',
  group: 'Colour',
  summary: 'Shifts the colours of the shadows, midtones and highlights, as Photoshop does.',
  keywords: 'psd color cast tint',
  recolors: true,
  parameters: {
    'keep-luminosity': {
      type: 'boolean',
      label: 'Preserve luminosity',
      description: 'Moves the channels against each other, so the picture stays about as light.',
      default: true,
    },
    ...(Object.fromEntries(SLIDERS) as Record<`${Tone}-${Channel}`, NumberParameter>),
  },

  passes(input, values) {
    const all = (tone: Tone): number[] => CHANNELS.map((channel) => values[`${tone}-${channel}`]);
    const [most, least] = [Math.max(...all('shadows')), Math.min(...all('highlights'))];
    const middle = (Math.max(...all('midtones')) + Math.min(...all('midtones'))) / 2;
    const curves = CHANNELS.map((channel) => {
      const [low, mid, high] = [
        values[`shadows-${channel}`],
        values[`midtones-${channel}`],
        values[`highlights-${channel}`],
      ];
      const [darker, lighter, bend] = values['keep-luminosity']
        ? [most - low, high - least, mid - middle]
        : [Math.max(-low, 0), Math.max(high, 0), mid + (low + high) / 2];
      const white = 1 - lighter * REACH;
      return levelsCurve(Math.min(darker * REACH, white - 1 / 255), white, 2 ** bend);
    });
    return mapTones(input, curves);
  },
});
