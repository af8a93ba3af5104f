import type { Layer as PsdLayer, Psd } from 'ag-psd';
import type { Losses } from '../common/layers/losses';
import { isPlainFill, isPlainPattern } from './fills';
import { isEditableShape } from './read-shapes';

const LAYER_FEATURES: readonly (readonly [string, (layer: PsdLayer) => unknown])[] = [
  [
    'Shapes and fills were turned into pixels',
    (layer) =>
      layer.vectorFill && !isPlainFill(layer) && !isPlainPattern(layer) && !isEditableShape(layer),
  ],
  [
    'Effects follow the pixels, although “Transparency Shapes Layer” is off',
    ({ effects, transparencyShapesLayer }) => effects && transparencyShapesLayer === false,
  ],
  [
    'Effects follow a vector mask, where Photoshop hides them with it',
    ({ effects, vectorMask, vectorMaskAsGlobalMask }) =>
      effects && vectorMask && vectorMaskAsGlobalMask,
  ],
  ['Smart objects were turned into pixels', ({ placedLayer }) => placedLayer],
];

export function noteLayerLosses(layer: PsdLayer, name: string, losses: Losses): void {
  for (const [what, has] of LAYER_FEATURES) if (has(layer)) losses.add(what, name);
}

export function noteFileLosses({ imageResources: resources = {} }: Psd, losses: Losses): void {
  const channels = resources.alphaChannelNames?.filter((name) => name !== 'Transparency');
  if (channels?.length) losses.add('Extra channels were left out');
  if (resources.gridAndGuidesInformation?.guides?.length) losses.add('Guides were left out');
  if (resources.layerComps?.list.length) losses.add('Layer comps were left out');
  if (resources.savedPaths?.length) losses.add('Paths were left out');
}
