import code from '@shaders/color/channel-mixer.wgsl?raw';
import type { Uniform } from '../../engine/kernel';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';
import type { NumberParameter } from '../declaring/parameters';

export const MIXER_INPUTS = ['red', 'green', 'blue', 'constant'] as const;
const OUTPUTS = {
  red: { section: 'Red', usual: [1, 0, 0] },
  green: { section: 'Green', usual: [0, 1, 0] },
  blue: { section: 'Blue', usual: [0, 0, 1] },
  gray: { section: 'Grey', usual: [0.4, 0.4, 0.2] },
};

export type MixerOutput = keyof typeof OUTPUTS;
type Name = `${MixerOutput}-${(typeof MIXER_INPUTS)[number]}`;

const SLIDERS = Object.entries(OUTPUTS).flatMap(([output, { section, usual }]) =>
  MIXER_INPUTS.map((input, index): [string, NumberParameter] => [
    `${output}-${input}`,
    {
      type: 'number',
      section,
      label: input === 'constant' ? `${section} constant` : `${section} from ${input}`,
      description: `${input === 'constant' ? 'What is added to' : `How much ${input} goes into`} the new ${section.toLowerCase()}.`,
      default: usual[index] ?? 0,
      min: -2,
      max: 2,
      when: { monochrome: [output === 'gray'] },
    },
  ]),
);

export const channelMixer = defineOperation({
  name: 'channel-mixer',
  title: 'Channel Mixer',
  group: 'Colour',
  summary: 'Makes each of red, green and blue, or one grey, from a mix of all three.',
  keywords: 'photoshop psd swap matrix infrared',
  recolors: true,
  parameters: {
    monochrome: {
      type: 'boolean',
      label: 'Monochrome',
      description: 'Makes one grey in place of three channels.',
      default: false,
    },
    ...(Object.fromEntries(SLIDERS) as Record<Name, NumberParameter>),
  },

  passes(input, values) {
    const mix = (channel: MixerOutput): Uniform => {
      const own = values.monochrome ? 'gray' : channel;
      return [
        values[`${own}-red`],
        values[`${own}-green`],
        values[`${own}-blue`],
        values[`${own}-constant`],
      ];
    };
    return mapColors(input, {
      code,
      params: { red: mix('red'), green: mix('green'), blue: mix('blue') },
    });
  },
});
