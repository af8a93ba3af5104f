import type { Layer } from '@shared/document/layer';
import { childrenOf, clippingRuns } from '@shared/document/layer-tree';
import { counted } from '@shared/base/strings/quantities';
import { labelOf } from '../../ui/words';

export interface Row {
  readonly layer: Layer;
  /** How many groups it is in. */
  readonly depth: number;
  /** Whether it has something to be clipped to, and is. */
  readonly clipped: boolean;
  /** Whether it is switched off, or hidden with its group or its base. */
  readonly unseen: boolean;
}

/** The line under a layer's name. */
export function detailsOf({ kind, blend, opacity, styling, steps: { length } }: Layer): string {
  return [
    blend !== 'normal' && labelOf(blend),
    opacity < 1 && `${Math.round(opacity * 100)}%`,
    styling && styling.fillOpacity < 1 && `Fill ${Math.round(styling.fillOpacity * 100)}%`,
    length > (kind === 'adjustment' ? 1 : 0) && counted(length, 'operation'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The ids of the rows from one layer's to another's, in that order. */
export function idsBetween(rows: readonly Row[], from: string, to: string): string[] {
  const ids = rows.map(({ layer }) => layer.id);
  const [start, end] = [ids.indexOf(from), ids.indexOf(to)];
  if (start < 0) return [to];
  return start <= end ? ids.slice(start, end + 1) : ids.slice(end, start + 1).reverse();
}

/** From the top down, with each open group above what it holds. */
export function rowsOf(
  layers: readonly Layer[],
  collapsed: ReadonlySet<string>,
  parent?: Row,
): Row[] {
  const depth = parent ? parent.depth + 1 : 0;
  return clippingRuns(layers)
    .flatMap(({ base, clipped }) =>
      [base, ...clipped].map((layer): Row => {
        const unseen = parent?.unseen || !base.visible || !layer.visible;
        return { layer, depth, clipped: layer !== base, unseen };
      }),
    )
    .toReversed()
    .flatMap((row) => [
      row,
      ...(collapsed.has(row.layer.id) ? [] : rowsOf(childrenOf(row.layer), collapsed, row)),
    ]);
}
