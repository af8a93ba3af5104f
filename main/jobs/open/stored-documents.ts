import { MAX_FPS, MIN_FPS } from '@shared/document/create';
import type { Document } from '@shared/document/document';
import { originalSource } from '@shared/document/references';
import type { Engine } from '@shared/engine/engine';
import { clamp } from '@shared/base/geometry/rect';
import type { LoadedFile } from '@shared/operations/declaring/parameters';
import { planDocument, type DocumentPlan } from '@shared/planning/layers/plan-document';
import { Planner, type PlanOptions } from '@shared/planning/planner';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import { installedFonts } from '../../system/fonts/installed-fonts';
import type { AssetStore } from '../../storage/asset-store';
import type { Borrow } from './open-images';

/** The mean rate. A document that keeps it is written with the source's own delays. */
export function frameRateOf({ timing }: Partial<Pick<OpenedImage, 'timing'>>): number | undefined {
  const duration = timing?.delays.reduce((sum, delay) => sum + delay, 0);
  if (!timing || !duration) return undefined;
  return clamp(Math.round((100_000 * timing.delays.length) / duration) / 100, MIN_FPS, MAX_FPS);
}

/** Plans documents whose assets are in a store. It keeps the files that it has read. */
export class StoredDocuments {
  readonly #files = new Map<string, Promise<LoadedFile>>();

  constructor(
    readonly assets: AssetStore,
    private readonly borrow: Borrow,
  ) {}

  /** The picture that gives the document its metadata and timing. */
  async original(document: Document): Promise<OpenedImage | undefined> {
    const source = originalSource(document);
    return source === undefined ? undefined : this.borrow(source, document.assets[source]?.name);
  }

  planner(engine: Engine, { assets }: Document): Planner {
    const load = async (reference: string): Promise<LoadedFile> => {
      const { name, bytes } = await this.assets.read(reference);
      return { id: reference, name: assets[reference]?.name ?? name, bytes };
    };
    return new Planner(engine, {
      fonts: installedFonts,
      image: (reference) => this.borrow(reference, assets[reference]?.name),
      file: (reference) => {
        const loading = this.#files.get(reference) ?? load(reference);
        this.#files.set(reference, loading);
        return loading;
      },
    });
  }

  plan(engine: Engine, document: Document, options: PlanOptions = {}): Promise<DocumentPlan> {
    const { frames = 1 } = document.animation ?? {};
    const moment = { frame: (options.moment?.frame ?? 0) % frames, frames };
    return planDocument(this.planner(engine, document), document, {
      moment,
      signal: options.signal,
      notices: options.notices,
    });
  }
}
