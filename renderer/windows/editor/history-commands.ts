import type { DocumentHandlers } from '../../editor/for-document';

export const HISTORY_COMMANDS: DocumentHandlers = {
  'edit.undo': {
    run: (open) => open.undo(),
    enabled: (open) => open.canUndo,
    label: ({ canUndo, history }) =>
      canUndo ? `Undo ${history.entries[history.index]?.label}` : undefined,
  },
  'edit.redo': {
    run: (open) => open.redo(),
    enabled: (open) => open.canRedo,
    label: ({ canRedo, history }) =>
      canRedo ? `Redo ${history.entries[history.index + 1]?.label}` : undefined,
  },
};
