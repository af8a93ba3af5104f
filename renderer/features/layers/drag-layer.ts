import type { LayerPlace } from '@shared/document/layer-edits';
import { followDeliberateDrag } from '../../ui/drag';
import type { Row } from './rows';

const MARKS = { above: 'before', below: 'after', inside: 'inside' } as const;

interface Drop {
  readonly element: Element | undefined;
  readonly place: LayerPlace;
}

function dropAt(y: number, elements: readonly Element[], rows: readonly Row[]): Drop | undefined {
  const index = elements.findIndex((element) => y < element.getBoundingClientRect().bottom);
  const [element, row] = [elements[index], rows[index]];
  if (!element || !row) {
    const lowest = rows.findLast(({ depth }) => depth === 0);
    return lowest && { element: elements.at(-1), place: { id: lowest.layer.id, side: 'below' } };
  }
  const { top, height } = element.getBoundingClientRect();
  const down = (y - top) / height;
  // What is just below an open group's own row is the top of the group.
  const opened = (rows[index + 1]?.depth ?? 0) > row.depth;
  const inside = row.layer.kind === 'group' && down > 0.25 && (opened || down < 0.75);
  const side = inside ? 'inside' : down < 0.5 ? 'above' : 'below';
  return { element, place: { id: row.layer.id, side } };
}

/** Drags a row between the others, or onto a group. */
export function dragLayer(
  start: PointerEvent,
  dragged: HTMLElement,
  rows: readonly Row[],
  ondrop: (place: LayerPlace | undefined) => void,
): void {
  const elements = [...(dragged.parentElement?.children ?? [])];
  const clear = (): void => {
    dragged.removeAttribute('data-dragged');
    for (const element of elements) element.removeAttribute('data-drop');
  };
  followDeliberateDrag(start, {
    move({ clientY }) {
      clear();
      dragged.setAttribute('data-dragged', '');
      const drop = dropAt(clientY, elements, rows);
      drop?.element?.setAttribute('data-drop', MARKS[drop.place.side]);
      drop?.element?.scrollIntoView({ block: 'nearest' });
    },
    end({ clientY }) {
      clear();
      ondrop(dropAt(clientY, elements, rows)?.place);
    },
    cancel: clear,
  });
}
