import { wholePoint, type Point } from '@shared/base/geometry/rect';
import { layerDefaults } from '@shared/document/create';
import type { MarkerLayer } from '@shared/document/kinds/marker';
import { markerName, nextMarkerNumber } from '@shared/document/markers';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Tool } from '../tool';
import MarkerIcon from './MarkerIcon.svelte';
import MarkerOptions from './MarkerOptions.svelte';
import { markingTool } from './marking';
import { markerStyle } from './styles';

/** It looks like the selected one, which may have been resized by its handles. */
function newMarker(open: OpenDocument, middle: Point): MarkerLayer {
  const number = nextMarkerNumber(open.document);
  const { color, size } = markerStyle.shown(open);
  const base = layerDefaults(markerName(number), wholePoint(middle));
  return { ...base, kind: 'marker', number, color, size };
}

export const markerTool: Tool = {
  command: 'tool.marker',
  icon: MarkerIcon,
  options: MarkerOptions,
  hint: () => 'Click for the next number. Drag a marker to move it.',
  ...markingTool({
    kind: 'marker',
    action: 'Add Marker',
    stamps: true,
    inMiddle: newMarker,
    begin(open, start) {
      const marker = newMarker(open, start.position);
      return ({ position }) => ({ ...marker, offset: wholePoint(position) });
    },
  }),
};
