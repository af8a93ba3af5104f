import { MAX_MARKER_NUMBER } from '../imaging/annotations/marker';
import type { Document } from './document';
import type { MarkerLayer } from './kinds/marker';
import type { Layer } from './layer';
import { allLayers, isLocked, mapLayers } from './layer-tree';

/** In the order of their numbers. */
function markersIn(layers: readonly Layer[]): MarkerLayer[] {
  return allLayers(layers)
    .filter((layer) => layer.kind === 'marker')
    .sort((a, b) => a.number - b.number);
}

export function markerName(number: number): string {
  return `Marker ${number}`;
}

export function nextMarkerNumber({ layers }: Document): number {
  return Math.min((markersIn(layers).at(-1)?.number ?? 0) + 1, MAX_MARKER_NUMBER);
}

/** A name that the user gave stays. */
function numbered(layer: MarkerLayer, wanted: number): MarkerLayer {
  const number = Math.min(wanted, MAX_MARKER_NUMBER);
  if (number === layer.number) return layer;
  const name = /^Marker \d+( copy)?$/.test(layer.name) ? markerName(number) : layer.name;
  return { ...layer, number, name };
}

function renumbered(document: Document, numberOf: (marker: MarkerLayer) => number): Document {
  const layers = mapLayers(document.layers, (layer) =>
    layer.kind === 'marker' && !isLocked(document, layer)
      ? numbered(layer, numberOf(layer))
      : layer,
  );
  return layers === document.layers ? document : { ...document, layers };
}

/** The markers among the copies go on from the document's last. By themselves, they stand beside their originals. */
export function countingOn(document: Document, copies: readonly Layer[]): readonly Layer[] {
  const [markers, next] = [markersIn(copies), nextMarkerNumber(document)];
  const aside = markers.length === copies.length && copies.every(({ kind }) => kind === 'marker');
  return mapLayers(copies, (layer) => {
    if (layer.kind !== 'marker') return layer;
    const offset = { ...layer.offset, x: layer.offset.x + (aside ? layer.size : 0) };
    return { ...numbered(layer, next + markers.indexOf(layer)), offset };
  });
}

/** The later markers close up over the numbers that a deletion has freed. */
export function closingUp(before: Document, after: Document): Document {
  const freed = new Set(markersIn(before.layers).map(({ number }) => number));
  for (const { number } of markersIn(after.layers)) freed.delete(number);
  return renumbered(after, ({ number }) => number - [...freed].filter((n) => n < number).length);
}

/** If another marker has that number, it and those between make room. */
export function withMarkerNumber(document: Document, moved: MarkerLayer, to: number): Document {
  const from = moved.number;
  const taken = markersIn(document.layers).some(({ number }) => number === to);
  return renumbered(document, ({ id, number }) => {
    if (id === moved.id) return to;
    const between = number >= Math.min(from, to) && number <= Math.max(from, to);
    return taken && between && number !== from ? number + Math.sign(from - to) : number;
  });
}
