import code from '@shaders/color/lut.wgsl?raw';
import { ints, type Uniform } from '../../engine/kernel';
import { pass, sourcePicture, type Input } from '../../engine/picture';
import { rectOf } from '../../base/geometry/rect';
import { memorySource } from '../../pixels/pixel-source';
import { allocatePixels } from '../../pixels/pixels';
import { parseCube, type LutTable } from './cube';
import { defineOperation } from '../declaring/operation';
import type { LoadedFile } from '../declaring/parameters';

const ROW_SHIFT = 8;

interface LoadedLut {
  /** The 1D table and then the 3D one, an entry to a pixel, row after row. */
  readonly entries: Input;
  readonly constants: Readonly<Record<string, number | boolean>>;
  readonly params: Readonly<Record<string, Uniform>>;
}

function tableParams(name: string, table: LutTable | undefined): Record<string, Uniform> {
  return {
    [`${name}_points`]: ints(table?.size ?? 0),
    [`${name}_low`]: table?.low ?? [0, 0, 0],
    [`${name}_high`]: table?.high ?? [1, 1, 1],
  };
}

function loadLut(file: LoadedFile): LoadedLut {
  const { curves, cube, values } = parseCube(file.name, file.bytes);
  const count = values.length / 3;
  const pixels = allocatePixels(
    { width: Math.min(count, 2 ** ROW_SHIFT), height: Math.ceil(count / 2 ** ROW_SHIFT) },
    'f32',
  );
  values.forEach((value, index) => (pixels.data[index + Math.floor(index / 3)] = value));
  const picture = sourcePicture(memorySource(`lut ${file.id}`, pixels));
  return {
    entries: { picture, needs: () => [rectOf(picture)], taps: (curves ? 6 : 0) + (cube ? 4 : 0) },
    constants: { ROW_SHIFT, HAS_CURVES: curves !== undefined, HAS_CUBE: cube !== undefined },
    params: { ...tableParams('curve', curves), ...tableParams('cube', cube) },
  };
}

export const lut = defineOperation({
  name: 'lut',
  title: 'Colour Lookup (LUT)',
  group: 'Colour',
  summary: 'Applies a look from a 1D or 3D .cube file, with tetrahedral interpolation.',
  keywords: 'cube grade look film preset color',
  recolors: true,
  parameters: {
    file: {
      type: 'file',
      label: 'File',
      description: 'The lookup table.',
      extensions: ['cube'],
      parse: loadLut,
    },
    strength: {
      type: 'number',
      label: 'Strength',
      description: 'From 0, no change, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
  },

  passes(source, { file: { entries, constants, params }, strength }) {
    return pass({
      kernel: { code, constants, params: { ...params, strength } },
      inputs: { source, entries },
      result: 'computed',
      opaque: source.opaque,
    });
  },
});
