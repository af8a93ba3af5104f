import { tracksOf, withoutAnimation } from '@shared/document/animation-edits';
import { resizeImage } from '@shared/editing/canvas-edits';
import { createAdjustment, createDocument, createLayer, withImage } from '@shared/document/create';
import { layerReference } from '@shared/document/document';
import {
  addLayer,
  copyOfLayer,
  moveLayer,
  removeLayer,
  setSteps,
} from '@shared/document/layer-edits';
import { usableLayers } from '@shared/document/references';
import { documentSchema } from '@shared/document/schema';
import { planDocument } from '@shared/planning/layers/plan-document';
import { Planner } from '@shared/planning/planner';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { imageNamed, photoDocument, stepOf } from '../../support/documents';

const logo = imageNamed('logo.png', 2);
const planner = new Planner(undefined, { image: async () => logo.description });
const PLANNED = { x: 0, y: 0, width: 20, height: 15 };

const withLogo = (document, planned = PLANNED) =>
  addLayer(withImage(document, logo), createLayer(logo), planned);
const withStep = (document, index, edit) => {
  const { id, steps } = document.layers[index];
  return setSteps(document, id, [...steps, stepOf(edit)]);
};
const insetOf = (document, index) => ({
  op: 'inset',
  source: layerReference(document.layers[index].id),
});

describe('the canvas', () => {
  const layered = withLogo(withStep(photoDocument(), 0, { op: 'shrink' }));
  const alone = removeLayer(layered, layered.layers[1].id);

  test('is frozen when a second layer arrives, and stays so', () => {
    expect(layered.canvas).toEqual(PLANNED);
    expect(withStep(layered, 0, { op: 'shrink' }).canvas).toEqual(PLANNED);
    expect(withLogo(layered, { ...PLANNED, width: 5 }).canvas).toEqual(PLANNED);
    expect(withStep(alone, 0, { op: 'flip' }).canvas).toEqual(PLANNED);
  });

  test('follows again when the size of the only layer changes', () => {
    const [{ id, steps }] = alone.layers;
    expect(withStep(alone, 0, { op: 'shrink' }).canvas).toBe('layer');
    expect(setSteps(alone, id, [{ ...steps[0], values: { factor: 3 } }]).canvas).toBe('layer');
    expect(setSteps(alone, id, [{ ...steps[0], enabled: false }]).canvas).toBe('layer');
  });
});

describe('a layer as a source', () => {
  const two = withLogo(photoDocument());
  const using = withStep(two, 0, insetOf(two, 1));

  test('is not offered to the layers that it depends on, however indirectly', () => {
    const three = withLogo(using);
    const chain = withStep(three, 1, insetOf(three, 2));
    const [a, b, c] = chain.layers;
    expect([a, b, c].map(({ id }) => usableLayers(chain, id))).toEqual([[b, c], [c], []]);
  });

  test('gives way to its file when it is deleted', () => {
    expect(removeLayer(using, using.layers[1].id).layers[0].steps).toMatchObject([
      { enabled: true, values: { source: logo.reference } },
    ]);
  });

  test('does not reveal its unedited file when it is deleted', () => {
    const blurred = withStep(using, 1, { op: 'blur' });
    expect(removeLayer(blurred, using.layers[1].id).layers[0].steps[0].enabled).toBe(false);
  });
});

describe('animation', () => {
  const keyframes = [
    { frame: 0, value: 0 },
    { frame: 4, value: 10 },
  ];
  const animated = withStep(photoDocument(), 0, {
    op: 'inset',
    source: logo.reference,
    x: { keyframes },
  });

  test('begins with the first keyframe, or with an animated file', () => {
    expect(photoDocument().animation).toBeUndefined();
    expect(animated.animation).toEqual({ frames: 48, fps: 24 });
    expect(tracksOf(animated)).toMatchObject([{ label: 'Inset: X', keyframes }]);
    const gif = { ...imageNamed('wave.gif', 3, { frames: 7 }), fps: 12.5 };
    expect(createDocument(gif).animation).toEqual({ frames: 7, fps: 12.5 });
    expect(documentSchema.parse(animated)).toEqual(animated);
  });

  test('leaves legal values behind when it is removed', () => {
    const still = withoutAnimation(animated, { frame: 1, frames: 48 });
    expect(still.animation).toBeUndefined();
    expect(still.layers[0].steps[0].values.x).toBe(3);
  });
});

test('any sequence of layer edits leaves a document that is valid and can be planned', async () => {
  const EDITS = {
    add: (document, _layer, _number, plan) => withLogo(document, plan),
    duplicate: (document, layer, _number, plan) =>
      addLayer(document, copyOfLayer(layer), plan, layer.id),
    remove: (document, layer) => removeLayer(document, layer.id),
    move: (document, layer, number) =>
      moveLayer(document, layer.id, {
        id: document.layers[number % document.layers.length].id,
        side: 'below',
      }),
    shrink: (document, layer) =>
      withStep(document, document.layers.indexOf(layer), { op: 'shrink' }),
    toggle: (document, { id, steps }) =>
      setSteps(
        document,
        id,
        steps.map((step) => ({ ...step, enabled: !step.enabled })),
      ),
    inset(document, layer, number) {
      const usable = usableLayers(document, layer.id);
      if (usable.length === 0) return document;
      const source = layerReference(usable[number % usable.length].id);
      return withStep(document, document.layers.indexOf(layer), { op: 'inset', source });
    },
  };
  const action = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(9), fc.nat(9));
  const staysWhole = async (actions) => {
    let document = photoDocument();
    let plan = await planDocument(planner, document);
    for (const [kind, index, number] of actions) {
      const before = structuredClone(document);
      const next = EDITS[kind](
        document,
        document.layers[index % document.layers.length],
        number,
        plan,
      );
      expect(document).toEqual(before);
      document = next;
      plan = await planDocument(planner, documentSchema.parse(document));
      const ids = document.layers.flatMap(({ id, steps }) => [id, ...steps.map((step) => step.id)]);
      expect(new Set(ids).size).toBe(ids.length);
      if (document.canvas === 'layer') expect(document.layers).toHaveLength(1);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(action, { maxLength: 25, size: 'max' }), staysWhole), {
    seed: 1,
    numRuns: 60,
  });
});

test('Image Size scales the distances of an adjustment, so that what was blurred stays so', () => {
  const canvas = { x: 0, y: 0, width: 40, height: 30 };
  const steps = [
    stepOf({ op: 'blur', sigma: 3 }),
    stepOf({ op: 'blur', sigma: { from: 1, to: 2 } }),
    stepOf({ op: 'pixelate', size: '10%' }),
  ];
  const document = addLayer(photoDocument(), createAdjustment('Hide', steps), canvas);
  const { layers } = resizeImage(document, canvas, { width: 160, height: 120 });
  expect(layers[1].steps.map(({ values }) => values)).toEqual([
    { sigma: 12 },
    { sigma: { from: 4, to: 8 } },
    { size: '10%' },
  ]);
});
