import { tileStore } from '@main/storage/painted-tiles';
import { AssetStore } from '@main/storage/asset-store';
import { createDocument } from '@shared/document/create';
import { Baker } from '@shared/editing/paint/baking';
import { addStroke, createStroke, surfaceOf } from '@shared/editing/paint/surface';
import { planDocument } from '@shared/planning/layers/plan-document';
import { Planner } from '@shared/planning/planner';
import { imageNamed } from './documents';
import { engine, sourceOf } from './gpu';
import { temporaryFolder } from './paths';

/** A document of one picture, with a real store for its tiles. Strokes go to its top layer. */
export function studioFor(pixels, { on = engine, ...options } = {}) {
  const source = sourceOf(pixels, options);
  const assets = new AssetStore(temporaryFolder());
  const planner = new Planner(on, {
    image: () => Promise.resolve(source),
    file: async (id) => ({ id, ...(await assets.read(id)) }),
  });
  const studio = {
    assets,
    planner,
    store: tileStore(assets),
    document: createDocument(imageNamed('photo.png', 1, source)),
    plan: () => planDocument(planner, studio.document),
    read: async () => on.read((await studio.plan()).at(0)),

    changeLayer(changes) {
      const { layers } = studio.document;
      studio.document = {
        ...studio.document,
        layers: layers.with(-1, { ...layers.at(-1), ...changes }),
      };
    },

    async prepare({ onMask = false, opacity = 1, ...settings }) {
      const { document } = studio;
      const surface = surfaceOf(document, await studio.plan(), document.layers.at(-1), onMask);
      return [surface, createStroke(surface, { opacity, ...settings })];
    },

    async stroke(settings) {
      studio.document = addStroke(studio.document, ...(await studio.prepare(settings)));
    },

    async bake() {
      const baker = new Baker(planner, studio.store);
      await baker.bake(studio.document);
      studio.document = baker.swap(studio.document);
    },
  };
  return studio;
}
