import { UserError } from '../../base/errors';
import { IDENTITY } from '../../base/geometry/affine';
import type { Document } from '../../document/document';
import { maskOfShape } from '../../document/marks/mask';
import type { ObjectShape } from '../../document/marks/parts/object';
import { selectShape, withSelection, type SelectionMode } from '../../document/selection';
import type { Hints, HintStroke } from '../../imaging/objects/hints';
import type { Plan } from '../../imaging/plans/plan';
import { storedShape, type Storing } from './stored-shape';

type Change = (document: Document) => Document;

/** The object that the selection ends with, which more strokes can correct. */
export function openObject({ selection }: Document): ObjectShape | undefined {
  const last = selection?.parts.at(-1);
  return last?.kind === 'object' ? last : undefined;
}

async function found(storing: Storing, picture: Plan, hints: Hints): Promise<ObjectShape> {
  const shape = { kind: 'object', ...hints } as const;
  const place = { rect: picture, matrix: IDENTITY, guide: picture };
  return { ...shape, found: await storedShape(storing, maskOfShape(shape), place) };
}

/** Looks for an object in what is seen, and gives the edit that selects it. */
export async function selectObject(
  storing: Storing,
  picture: Plan,
  hints: Hints,
  mode: SelectionMode,
): Promise<Change> {
  const shape = await found(storing, picture, hints);
  if (Object.keys(shape.found?.tiles ?? {}).length === 0) {
    throw new UserError('cannot-apply', 'Nothing stands out from the background there.', {
      nextStep: 'Draw a closer box, or a stroke on the object.',
    });
  }
  return (document) => selectShape(document, shape, mode, picture);
}

/** Looks for the selection's open object again, knowing one more stroke. */
export async function correctObject(
  storing: Storing,
  picture: Plan,
  { rect, strokes }: ObjectShape,
  stroke: HintStroke,
): Promise<Change> {
  const shape = await found(storing, picture, {
    ...(rect && { rect }),
    strokes: [...strokes, stroke],
  });
  return (document) => {
    const { selection } = document;
    const last = selection?.parts.at(-1);
    if (!selection || last?.kind !== 'object') return document;
    const parts = selection.parts.with(-1, { ...shape, mode: last.mode });
    return withSelection(document, { ...selection, parts }, picture);
  };
}
