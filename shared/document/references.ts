import { assetsOfMask, assetsOfPaint } from './marks/assets';
import { isReference } from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';
import { referencedAsset, referencedLayer, type Document } from './document';
import { patternsOf } from './effects/styling';
import { type Layer, isContent, contentKindOf } from './layer';
import { allLayers, childrenOf, findLayer } from './layer-tree';
import { isOperationStep, isPaintStep, isRetouchStep, type Step } from './step';

/** What the step's parameters name, as pairs of parameter and reference. */
export function referencesOf(step: Step): [name: string, reference: string][] {
  if (!isOperationStep(step)) return [];
  const { op, values } = step;
  return Object.entries(operationNamed(op).parameters).flatMap(
    ([name, parameter]): [string, string][] => {
      const value = values[name];
      return isReference(parameter) && typeof value === 'string' ? [[name, value]] : [];
    },
  );
}

/** The ids of the layers that this one reads. Steps that are off count, since they can come back on. */
export function layersUsedBy(layer: Layer): string[] {
  return layer.steps
    .flatMap(referencesOf)
    .flatMap(([, reference]) => referencedLayer(reference) ?? []);
}

/** The layers that the given one can use as a source without coming to depend on itself. */
export function usableLayers(document: Document, layerId: string): Layer[] {
  const layers = allLayers(document.layers);
  const uses = (layer: Layer, id: string): boolean =>
    layersUsedBy(layer).includes(id) || childrenOf(layer).some((child) => child.id === id);
  const dependants = new Set([layerId]);
  // A set's iterator also visits what is added on the way.
  for (const id of dependants) {
    for (const layer of layers) if (uses(layer, id)) dependants.add(layer.id);
  }
  return layers.filter(({ id, kind }) => !dependants.has(id) && kind !== 'adjustment');
}

/** The name of the file or layer behind a reference. */
export function nameOfReference(document: Document, reference: string): string | undefined {
  return findLayer(document, referencedLayer(reference))?.name ?? document.assets[reference]?.name;
}

/** The picture whose metadata the document carries: the earliest asset that a layer still shows. */
export function originalSource({ layers, assets }: Document): string | undefined {
  const sources = allLayers(layers).flatMap((layer) =>
    layer.kind === 'image' ? layer.source : [],
  );
  return Object.keys(assets).find((asset) => sources.includes(asset)) ?? sources[0];
}

function assetsOfLayer(layer: Layer): string[] {
  const masks = [layer, ...layer.steps].flatMap(({ mask }) => mask?.shape ?? []);
  const spots = layer.steps.filter(isRetouchStep).flatMap((step) => step.spots);
  return [
    ...(isContent(layer) ? contentKindOf(layer).assets(layer) : []),
    ...layer.steps.flatMap(referencesOf).map(([, reference]) => reference),
    ...layer.steps.filter(isPaintStep).flatMap(({ paint }) => assetsOfPaint(paint)),
    ...patternsOf(layer).map(({ source }) => source),
    ...masks.flatMap(assetsOfMask),
    ...spots.flatMap(({ limit }) => assetsOfMask(limit)),
  ];
}

/** Every asset that the document needs, once each, whether or not what uses it is switched on. */
export function assetsUsedBy(document: Document): string[] {
  const references = [
    ...allLayers(document.layers).flatMap(assetsOfLayer),
    ...assetsOfMask(document.selection),
    ...[document, ...allLayers(document.layers)].flatMap(({ remnant }) => remnant ?? []),
  ];
  return [...new Set(references)].filter((reference) => referencedAsset(reference) !== undefined);
}
