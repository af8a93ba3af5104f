import type { Rect } from '@shared/base/geometry/rect';

/** The box that is being dragged out for new text, in the document. */
export const newBox = $state<{ rect: Rect | undefined }>({ rect: undefined });
