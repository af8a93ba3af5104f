import { chain } from '@shared/base/geometry/affine';
import { invert } from '@shared/base/geometry/matrix';
import { landing } from '@shared/base/geometry/projecting';
import type { Point } from '@shared/base/geometry/rect';
import { listedParts, withListedPart, type MaskPart } from '@shared/document/marks/mask';
import { PART_KINDS } from '@shared/document/marks/parts';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { activeMask } from '../../masks/active-mask';
import type { ShownGrip, StepHandles } from './step-handles';

/** The handles that the parts of the active mask declare. */
export function maskHandles(open: OpenDocument): StepHandles | undefined {
  const held = activeMask(open);
  if (!held || !open.layer.visible) return undefined;
  const [outlines, guides]: [Point[][], Point[][]] = [[], []];
  const grips: ShownGrip[] = [];
  let count = 0;
  listedParts(held.shape).forEach(({ part, matrix }, index) => {
    const kind = part.kind === 'paint' ? undefined : PART_KINDS[part.kind];
    const handles = part.kind !== 'paint' && kind?.handles?.(part);
    if (!kind || !handles) return;
    const toDocument = chain(matrix, held.toDocument);
    const shown = (point: Point): Point => landing(toDocument, point);
    for (const { points, faint } of handles.lines)
      (faint ? guides : outlines).push(points.map(shown));
    const number = ++count > 1 ? ` ${count}` : '';
    for (const grip of handles.grips) {
      const at = shown(grip.at);
      const changeTo = (position: Point): Change => {
        const moved = { ...part, ...grip.movedTo(landing(invert(toDocument), position)) };
        return held.changedTo(withListedPart(held.shape, index, moved as MaskPart));
      };
      grips.push({
        name: grip.name + number,
        action: `Change ${kind.title}`,
        at,
        movedTo: (position) => ({ change: changeTo(position), outline: undefined }),
        nudgedBy: ({ x, y }) => changeTo({ x: at.x + x, y: at.y + y }),
      });
    }
  });
  return { outlines, guides, grips };
}
