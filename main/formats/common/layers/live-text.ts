import type { TextLayer } from '@shared/document/kinds/text';
import type { Layer } from '@shared/document/layer';
import { spansOf } from '@shared/imaging/lettering/runs';
import { parseCssColor } from '@shared/pixels/color/css-color';
import type { Losses } from './losses';

/** The layer, if it is text that Photoshop can draw again as it looks. */
export function liveText(layer: Layer, losses: Losses): TextLayer | undefined {
  if (layer.kind !== 'text' || layer.outline > 0 || layer.steps.some(({ enabled }) => enabled))
    return undefined;
  if (spansOf(layer).some(({ style }) => parseCssColor(style.color)?.[3] !== 1)) return undefined;
  for (const extra of layer.imported?.extras ?? [])
    losses.add(`Text lost its ${extra}`, layer.name);
  return layer;
}
