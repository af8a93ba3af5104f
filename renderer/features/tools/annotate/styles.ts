import { clamp } from '@shared/base/geometry/rect';
import type { RedactionLayer } from '@shared/document/kinds/redaction';
import { MAX_HIGHLIGHT_WIDTH, type HighlightStyle } from '@shared/imaging/annotations/highlight';
import { MAX_MARKER_SIZE, type MarkerStyle } from '@shared/imaging/annotations/marker';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { LayerStyle } from '../options/layer-style.svelte';

/** So that a mark looks the same on a small screenshot and on a large one. */
function shareOfCanvas({ plan }: OpenDocument, share: number, least: number, most: number): number {
  return clamp(Math.round(Math.max(plan?.width ?? 0, plan?.height ?? 0) * share), least, most);
}

export const markerStyle = new LayerStyle<MarkerStyle>(
  'Change Marker',
  (open) => ({ color: '#e5322d', size: shareOfCanvas(open, 1 / 32, 32, MAX_MARKER_SIZE) }),
  ({ layer }) => (layer.kind === 'marker' ? layer : undefined),
);

export const highlightStyle = new LayerStyle<HighlightStyle>(
  'Change Highlight',
  (open) => ({ color: '#ffe93b', width: shareOfCanvas(open, 1 / 64, 20, MAX_HIGHLIGHT_WIDTH) }),
  ({ layer }) => (layer.kind === 'highlight' ? layer : undefined),
);

export const redactionStyle = new LayerStyle<Pick<RedactionLayer, 'color'>>(
  'Change Redaction',
  () => ({ color: '#000000' }),
  ({ layer }) => (layer.kind === 'redaction' ? layer : undefined),
);
