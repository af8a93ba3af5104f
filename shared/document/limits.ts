import { z } from 'zod';
import { SRGB } from '../pixels/color/color-space';
import { counted } from '../base/strings/quantities';
import { MAX_FPS, MAX_FRAMES, MIN_FPS } from './create';
import type { Document } from './document';
import type { Layer } from './layer';
import { jsonSizeOf } from './json-size';
import { MAX_LAYERS, MAX_STEPS } from './layer-schema';
import { allLayers, childrenOf } from './layer-tree';
import { documentSchema } from './schema';
import { PROJECT_LIMITS } from './project-limits';

/** Of groups inside groups. A step of history takes five levels of JSON for each. */
export const MAX_NESTING = 32;

/** What users call the fields of a document that an edit can take out of range. */
const SUBJECTS: Readonly<Record<string, string>> = {
  area: 'The painted area',
  canvas: 'The canvas',
  extent: 'The size of a layer',
  name: 'A name',
  offset: 'The position of a layer',
  parts: 'The parts of a selection or a mask',
  path: 'The points of a path',
  points: 'The points of an outline or a stroke',
  rect: 'The selection',
  size: 'The size of a layer',
  strokes: 'The strokes of a layer',
  text: 'The text',
  transform: 'The scale or position of a layer',
  values: 'A setting of an operation',
};

/** The layers and steps that are not in `known`, which they then join. */
export function newLayers(layers: readonly Layer[], known: WeakSet<object>): Layer[] {
  const isNew = (item: object): boolean => !known.has(item) && Boolean(known.add(item));
  return layers.filter(isNew).map((layer) => ({
    ...layer,
    steps: layer.steps.filter(isNew),
    ...(layer.kind === 'group' && { layers: newLayers(layer.layers, known) }),
  }));
}

/** Checking only this makes a check cost as much as the change, and not as the whole document. */
export function newPart(document: Document, before: Document, known: WeakSet<object>): Document {
  const { layers, space, selection } = document;
  return {
    ...document,
    layers: newLayers(layers, known),
    space: space === before.space ? SRGB : space,
    selection: selection === before.selection ? undefined : selection,
  };
}

/** The limits that cannot be seen in a document's new part alone. */
export function brokenCount({ layers }: Document): string | undefined {
  const all = allLayers(layers);
  if (all.length === 0) return 'A document needs at least one layer.';
  if (all.length > MAX_LAYERS) {
    return `A document can have at most ${counted(MAX_LAYERS, 'layer')}. Merge or delete some first.`;
  }
  if (all.every(({ steps }) => steps.length <= MAX_STEPS)) return undefined;
  return `A layer can have at most ${counted(MAX_STEPS, 'operation')}. Remove some, or rasterise the layer first.`;
}

function nestingOf(layers: readonly Layer[]): number {
  const groups = layers.map(childrenOf).filter((inside) => inside.length > 0);
  return Math.max(0, ...groups.map((inside) => 1 + nestingOf(inside)));
}

function brokenNesting(after: Document, before: Document): string | undefined {
  const nesting = nestingOf(after.layers);
  // A project that came with deeper groups can still be edited.
  if (nesting <= MAX_NESTING || nesting <= nestingOf(before.layers)) return undefined;
  return `Groups can be at most ${MAX_NESTING} deep.`;
}

function brokenTiming({ animation }: Document): string | undefined {
  if (!animation) return undefined;
  if (animation.frames > MAX_FRAMES) {
    return `A document can have at most ${counted(MAX_FRAMES, 'frame')}.`;
  }
  if (animation.fps >= MIN_FPS && animation.fps <= MAX_FPS) return undefined;
  return `A document can have from ${MIN_FPS} to ${MAX_FPS} frames a second.`;
}

function brokenSchema(after: Document, before: Document): string | undefined {
  const known = new WeakSet(allLayers(before.layers).flatMap((layer) => [layer, ...layer.steps]));
  const part = newPart(after, before, known);
  if (z.validate(documentSchema, part)) return undefined;
  const issue = documentSchema.safeParse(part).error?.issues[0];
  const field = issue?.path.map(String).findLast((name) => Object.hasOwn(SUBJECTS, name));
  const most = issue?.code === 'too_big' ? ` of ${issue.maximum.toLocaleString('en-GB')}` : '';
  return `${SUBJECTS[field ?? ''] ?? 'This change'} would be past the limit${most} that a document has.`;
}

function brokenSize(document: Document): string | undefined {
  const { bytes, values, depth } = jsonSizeOf(document);
  const most = PROJECT_LIMITS;
  if (bytes <= most.bytes && values <= most.values && depth <= most.depth) return undefined;
  return 'The document would be too large to save. Merge or delete some layers first.';
}

/**
 * Why the result of an edit could not be saved, recovered or opened again, in whole sentences.
 * `before` is the document that was edited, which is within the limits.
 */
export function brokenLimit(before: Document, after: Document): string | undefined {
  return (
    brokenCount(after) ??
    brokenNesting(after, before) ??
    brokenTiming(after) ??
    brokenSchema(after, before) ??
    brokenSize(after)
  );
}
