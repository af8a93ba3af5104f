import { photoOf } from '@shared/editing/photo';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { runCommand } from '../../platform/commands.svelte';
import { takesText } from '../../platform/keys';
import { handTool } from '../tools/hand-tool';
import { moveTool } from '../tools/move-tool';
import { insetsOf } from '../tools/steps/placed-insets';
import { toolbox } from '../tools/toolbox.svelte';
import { zoomTool } from '../tools/zoom-tool';
import { folders } from './folders.svelte';

const POPUP = '[role=dialog], [role=menu]';
/** These have a use of their own for the left and right arrows. */
const STEERED =
  'select, input[type=radio], [role=slider], [role=tablist], [role=separator], [data-handle]';
const ARROWS = { ArrowLeft: 'folder.previous', ArrowRight: 'folder.next' } as const;

/** Whether the tool in hand would do no more with a key than pan the view. */
function isLooking(open: OpenDocument | undefined): boolean {
  if (!open || toolbox.active === handTool || toolbox.active === zoomTool) return true;
  return (
    toolbox.active === moveTool &&
    open.layer.id === photoOf(open.document)?.id &&
    !insetsOf(open).some(({ stepId }) => stepId === open.step?.id)
  );
}

function commandFor(
  event: KeyboardEvent,
  early: boolean,
): Parameters<typeof runCommand>[0] | undefined {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey, defaultPrevented } = event;
  const folder = folders.current;
  if (!folder?.inFront || ctrlKey || metaKey || altKey || shiftKey || defaultPrevented) return;
  if (!(target instanceof Element) || takesText(target) || document.querySelector(POPUP)) return;
  const open = folder.editing?.open;
  if (key.toLowerCase() === 'x') return early && isLooking(open) ? 'folder.reject' : undefined;
  if (!folder.editing || open?.moving) return;
  if (key === 'Escape') return !early && isLooking(open) ? 'folder.grid' : undefined;
  if ((key !== 'ArrowLeft' && key !== 'ArrowRight') || target.closest(STEERED)) return;
  const onPicture = target.matches('body, [role=application], [aria-label=Tools] *');
  return !early || (onPicture && isLooking(open)) ? ARROWS[key] : undefined;
}

/** The keys of culling, which tools and controls also use. Each is taken only where it is free. */
export function listenToFolderKeys(): void {
  for (const early of [true, false]) {
    const onKeyDown = (event: KeyboardEvent): void => {
      const command = commandFor(event, early);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      void runCommand(command);
    };
    window.addEventListener('keydown', onKeyDown, { capture: early });
  }
}
