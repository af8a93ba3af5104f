import { IDENTITY } from '@shared/base/geometry/affine';
import {
  EVERYTHING,
  invertMask,
  maskOfShape,
  withPart,
  type Mask,
} from '@shared/document/marks/mask';
import {
  isShape,
  PART_KINDS,
  type DeclaredPart,
  type PartName,
} from '@shared/document/marks/parts';
import { withSelection } from '@shared/document/selection';
import { asSelection } from '@shared/editing/masks/stored-shape';
import { opaqueHex } from '@shared/pixels/color/css-color';
import { partOfTerm } from '@shared/planning/limiting';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { afterWaiting, inTurn, isWorking, toolWorkOn } from '../../editor/in-turn';
import { maskOverlay } from '../masks/overlay.svelte';
import { storingFor } from '../masks/part-actions';
import PartDialog from '../masks/PartDialog.svelte';
import { colors } from './color/colors.svelte';
import { selectNone } from './select/selecting.svelte';
import { showDialog } from '../../ui/show-dialog';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';

/** What each dialog was last answered with. */
const lastAnswers = new Map<PartName, DeclaredPart>();

/** The wand may be about to make one. */
export function hasSelection(open: OpenDocument): boolean {
  return open.document.selection !== undefined || isWorking(open);
}

function changeSelection(
  open: OpenDocument,
  label: string,
  change: (selection: Mask) => Mask,
): void {
  afterWaiting(open, () => {
    const { plan } = open;
    const { selection } = open.document;
    if (plan && selection)
      open.edit(label, (document) => withSelection(document, change(selection), plan));
  });
}

/** A range is looked for within the selection, if there is one. */
function selectionWith(selection: Mask | undefined, part: DeclaredPart): Mask {
  if (!isShape(part)) return withPart(selection ?? EVERYTHING, part);
  return selection ? withPart(selection, { ...part, mode: 'intersect' }) : maskOfShape(part);
}

async function changeByPart(
  open: OpenDocument,
  kind: PartName,
  title: string,
  given: object = {},
): Promise<void> {
  await toolWorkOn(open);
  const canvas = await open.currentPlan();
  const last = lastAnswers.get(kind) ?? partOfTerm({ kind, mode: undefined, values: {} }, canvas);
  const props = {
    title,
    action: isShape(last) ? 'Select' : PART_KINDS[kind].title,
    part: { ...last, ...given } as DeclaredPart,
    resultOf: (part: DeclaredPart): Mask => selectionWith(open.document.selection, part),
  };
  const part = await showDialog<typeof props, DeclaredPart>(PartDialog, props, open.whileOpen);
  if (!part) return;
  lastAnswers.set(kind, part);
  inTurn(open, async (plan, planner) => {
    const place = { rect: plan, matrix: IDENTITY, guide: plan };
    const selection = await asSelection(storingFor(open, planner), props.resultOf(part), place);
    open.edit(title, (document) => withSelection(document, selection, plan));
  });
}

function refining(kind: PartName, title: string): DocumentHandler {
  return { run: (open) => changeByPart(open, kind, title), enabled: hasSelection };
}

export const SELECT_COMMANDS: DocumentHandlers = {
  'edit.selectAll': {
    run: (open) =>
      afterWaiting(open, () =>
        open.edit('Select All', (document) => ({ ...document, selection: EVERYTHING })),
      ),
  },
  'select.none': { run: selectNone, enabled: hasSelection },
  'select.invert': {
    run: (open) => changeSelection(open, 'Invert Selection', invertMask),
    enabled: hasSelection,
  },
  'select.luminance': { run: (open) => changeByPart(open, 'luminance', 'Luminance Range') },
  'select.color': {
    run: (open) =>
      changeByPart(open, 'color', 'Colour Range', { color: opaqueHex(colors.foreground) }),
  },
  'select.feather': refining('feather', 'Feather Selection'),
  'select.grow': refining('grow', 'Grow Selection'),
  'select.shrink': refining('shrink', 'Shrink Selection'),
  'select.refine': refining('refine', 'Refine Edge'),
  'view.mask': {
    run: (open) => maskOverlay.toggle(open),
    checked: (open) => maskOverlay.shows(open),
  },
};
