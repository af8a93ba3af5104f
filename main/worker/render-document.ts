import type { Engine } from '@shared/engine/engine';
import { resizedForExport } from '@shared/files/output/resized';
import { showsItsSource } from '@shared/document/unedited';
import { planDocument } from '@shared/planning/layers/plan-document';
import type { Rendering } from '@shared/protocol/saving';
import { frameOf, type EncodeRequest, type Frame } from '../jobs/write';
import { frameRateOf, StoredDocuments } from '../jobs/open/stored-documents';
import type { AssetStore } from '../storage/asset-store';
import type { Borrow } from '../jobs/open/open-images';

interface RenderContext {
  readonly engine: Engine;
  readonly assets: AssetStore;
  readonly borrow: Borrow;
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

/** Prepares a document for `exportImage` or `encodeImage`. Its first source gives the metadata. */
export async function encodeRequestFor(
  { document, size, options }: Rendering,
  { engine, assets, borrow, signal, onProgress }: RenderContext,
): Promise<EncodeRequest> {
  const stored = new StoredDocuments(assets, borrow);
  const original = await stored.original(document);
  const { frames = 1, fps } = document.animation ?? {};

  const picture = async (frame: number): Promise<Frame> => {
    const planner = stored.planner(engine, document);
    const planning = { moment: { frame, frames }, signal };
    const plan = await planDocument(planner, document, planning);
    return frameOf(await resizedForExport(planner, plan, size, planning));
  };

  const ownTiming = frames === original?.frames && (frames === 1 || fps === frameRateOf(original));
  return {
    engine,
    picture,
    frames,
    original,
    unedited: !size && frames === original?.frames && showsItsSource(document),
    options: ownTiming || frames === 1 ? options : { fps, ...options },
    signal,
    onProgress,
  };
}
