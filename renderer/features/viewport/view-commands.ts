import { snapper } from '../tools/transform/snapper.svelte';
import type { DocumentHandlers } from '../../editor/for-document';
import { layout } from '../../editor/layout.svelte';

export const VIEW_COMMANDS: DocumentHandlers = {
  'view.zoomIn': { run: ({ view }) => view.zoomStep('in') },
  'view.zoomOut': { run: ({ view }) => view.zoomStep('out') },
  'view.fit': { run: ({ view }) => view.fit() },
  'view.actualSize': { run: ({ view }) => view.zoomTo(1) },
  'view.split': {
    run: ({ view }) => (view.split = view.split === undefined ? 0.5 : undefined),
    checked: ({ view }) => view.split !== undefined,
  },
  'view.clipping': {
    run: () => (layout.marksClipping = !layout.marksClipping),
    checked: () => layout.marksClipping,
  },
  'view.histogram': {
    run: () => (layout.histogram = !layout.histogram),
    checked: () => layout.histogram,
  },
  'view.rulers': { run: () => (layout.rulers = !layout.rulers), checked: () => layout.rulers },
  'view.guides': { run: () => (layout.guides = !layout.guides), checked: () => layout.guides },
  'view.clearGuides': {
    run: (open) => open.edit('Clear Guides', (document) => ({ ...document, guides: undefined })),
    enabled: ({ document }) => document.guides !== undefined,
  },
  'view.snap': { run: () => (snapper.enabled = !snapper.enabled), checked: () => snapper.enabled },
};
