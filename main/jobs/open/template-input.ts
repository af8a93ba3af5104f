import { basename } from 'node:path';
import { UsageError } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import { assetReference, type Document } from '@shared/document/document';
import type { ImageLayer } from '@shared/document/kinds/image';
import { findLayer, mapLayers } from '@shared/document/layer-tree';
import { photoLayerOf } from '@shared/document/photo-layer';
import { assetsUsedBy, originalSource } from '@shared/document/references';
import { fillTemplate } from '@shared/editing/template/fill-template';
import { keepTextInside } from '@shared/editing/template/fitting-text';
import { stepsForOwnPhoto } from '@shared/editing/template/suiting';
import type { Engine } from '@shared/engine/engine';
import { fillDocument, textsOfDocument } from '@shared/files/fields/fill-document';
import { withAssetReplaced } from '@shared/files/folder/kept-document';
import type { Plan } from '@shared/imaging/plans/plan';
import { planDocument } from '@shared/planning/layers/plan-document';
import { Planner, type PlanOptions } from '@shared/planning/planner';
import type { Resources } from '@shared/planning/resources';
import type { OpenOptions } from '../../formats';
import type { AssetStore } from '../../storage/asset-store';
import { originalFor } from './document-input';
import { standIn, type Input, type InputOptions } from './input';
import { openTemplate, type Template } from './template-file';

/** Gives the photo wherever the template names its own picture, which is never opened. */
class PhotoPlanner extends Planner {
  constructor(
    engine: Engine,
    resources: Resources,
    private readonly replaced: string,
    private readonly photo: Input,
  ) {
    const image: Resources['image'] = (reference) =>
      reference === replaced
        ? Promise.resolve(standIn({ width: 1, height: 1 }))
        : resources.image(reference);
    super(engine, { ...resources, image });
  }

  override reference(reference: string, options: PlanOptions = {}): Promise<Plan> {
    return reference === this.replaced
      ? this.photo.plan(this, options)
      : super.reference(reference, options);
  }
}

/** With a sidecar it is the same picture only to a template that was made from those very edits. */
function isDesignedOn({ original, document, sidecar }: Input, layer: ImageLayer): boolean {
  // The way in which a file was read follows the hash in its id.
  if (assetReference(original?.id.replace(/-.*/, '') ?? '') !== layer.source) return false;
  return !document || (sidecar !== undefined && findLayer(document, layer.id) !== undefined);
}

/** The template under the photo's name, without what a Photoshop file held of its own picture. */
function forPhoto(document: Document, source: string, { path = 'Photo' }: Input): Document {
  const name = basename(path);
  const layers = mapLayers(document.layers, (layer) => ({
    ...layer,
    remnant: undefined,
    ...(layer.kind === 'image' && layer.source === source && { name }),
  }));
  // The first asset gives a document its metadata.
  const assets = Object.assign({ [source]: { name } }, document.assets, { [source]: { name } });
  return {
    ...document,
    layers,
    assets,
    remnant: undefined,
    selection: undefined,
    guides: undefined,
  };
}

function leftOutNotices(document: Document): Notice[] {
  const titles = stepsForOwnPhoto(document);
  if (titles.length === 0) return [];
  const message = `Other photos go without what was set for the template’s own: ${titles.join(', ')}.`;
  return [{ code: 'edits-left-out', message }];
}

async function storedIn(
  store: AssetStore,
  document: Document,
  { stored }: Template,
  { path, document: layered }: Input,
): Promise<Document> {
  if (path === undefined || layered)
    throw new UsageError(
      'A template makes a project only from a plain picture. Write PSD instead.',
    );
  const source = photoLayerOf(document)?.source ?? '';
  for (const asset of assetsUsedBy(document))
    if (asset !== source) await store.addFile(stored.assets.pathOf(asset));
  return withAssetReplaced(document, source, await store.addFile(path));
}

function inTemplate(photo: Input, template: Template, { templateFit }: OpenOptions): Input {
  const { document: designed, stored } = template;
  const layer = photoLayerOf(designed) as ImageLayer;
  const isOwn = isDesignedOn(photo, layer);
  const plannerFor = (engine: Engine): Planner => {
    const planner = stored.planner(engine, designed);
    return isOwn ? planner : new PhotoPlanner(engine, planner.resources, layer.source, photo);
  };

  async function fill(engine: Engine, options: PlanOptions): Promise<Document> {
    if (isOwn) return designed;
    const design = await template.design(engine, options.signal);
    const filled = await fillTemplate(plannerFor(engine), design, templateFit, options);
    // A design that was begun from a photo has that photo's depth, and so each photo's.
    const own = originalSource(designed) === layer.source && (photo.document ?? photo.original);
    const depth = own ? ('depth' in own ? own.depth : own.format) : filled.depth;
    return { ...filled, depth };
  }

  async function documentFor(
    engine: Engine,
    { fields, moment, signal, notices }: InputOptions,
  ): Promise<Document> {
    const options = { moment, signal };
    const framed = forPhoto(await fill(engine, options), layer.source, photo);
    const worded = fields ? fillDocument(framed, fields) : framed;
    const fitted = await keepTextInside(plannerFor(engine), framed, worded, options);
    notices?.include(...fitted.notices);
    return fitted.document;
  }

  const animation = photo.frames > 1 && !isOwn ? undefined : designed.animation;
  const frames = animation?.frames ?? photo.frames;
  return {
    ...{ path: photo.path, sidecar: photo.sidecar, frames, plannerFor },
    original: originalFor(designed, photo.original),
    fps: animation && photo.frames !== frames ? animation.fps : photo.fps,
    // With a canvas of its own, it is never taken for the photo as that is in its file.
    document: {
      ...forPhoto(designed, layer.source, photo),
      canvas: { x: 0, y: 0, width: 1, height: 1 },
    },
    notices: [...photo.notices, ...(isOwn ? [] : leftOutNotices(designed))],
    template: {
      photo,
      texts: textsOfDocument(designed),
      documentFor,
      storedIn: async (store, engine, options) =>
        storedIn(store, await documentFor(engine, options), template, photo),
    },
    // Pages may differ in size, so each is put in by itself.
    async plan({ engine }, { moment, signal, fields, notices }) {
      const options = { moment: { frame: (moment?.frame ?? 0) % frames, frames }, signal, notices };
      return planDocument(
        plannerFor(engine),
        await documentFor(engine, { ...options, fields }),
        options,
      );
    },
    close: () => Promise.all([photo.close(), template.close()]).then(() => undefined),
  };
}

/** The template with the photo in the place of its own picture. All metadata is the photo's. */
export async function openTemplateInput(
  path: string,
  photo: Input,
  options: OpenOptions,
): Promise<Input> {
  try {
    return inTemplate(photo, await openTemplate(path), options);
  } catch (error) {
    await photo.close();
    throw error;
  }
}
