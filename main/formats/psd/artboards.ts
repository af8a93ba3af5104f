import type { Layer as PsdLayer } from 'ag-psd';
import { fromEdges } from '@shared/base/geometry/rect';
import { createBlankLayer } from '@shared/document/create';
import type { GroupLayer } from '@shared/document/layer';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { fromPsdColor, type Palette } from './colors';

/** By the format's numbers. Any other is a colour of the artboard's own. */
const BACKGROUNDS: Readonly<Record<number, string>> = { 1: 'white', 2: 'black', 3: 'transparent' };

/** An artboard is a group that is cut to a rectangle, with a layer for its background at the bottom. */
export async function asArtboard(
  group: GroupLayer,
  {
    rect: { left, top, right, bottom },
    backgroundType = 1,
    color,
  }: NonNullable<PsdLayer['artboard']>,
  palette: Palette,
): Promise<GroupLayer> {
  const [x, y] = [Math.round(left), Math.round(top)];
  const rect = fromEdges(
    x,
    y,
    Math.max(Math.round(right), x + 1),
    Math.max(Math.round(bottom), y + 1),
  );
  const background = BACKGROUNDS[backgroundType] ?? (await fromPsdColor(color, palette));
  return {
    ...group,
    passThrough: false,
    layers: [createBlankLayer('Artboard background', rect, background), ...group.layers],
    mask: createLayerMask(group, maskOfShape({ kind: 'rectangle', rect })),
  };
}
