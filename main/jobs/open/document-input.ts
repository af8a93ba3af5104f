import type { Notice } from '@shared/base/notices';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { isRedacted } from '@shared/document/redactions';
import { redactedMetadata } from '../../formats/common/metadata/redacted';
import type { GpuReading } from '../../formats/common/codec/header';
import type { AssetStore } from '../../storage/asset-store';
import { TemporaryStore } from '../../storage/temporary-store';
import { OpenImages, type Borrow } from './open-images';
import type { Input } from './input';
import { frameRateOf, StoredDocuments } from './stored-documents';

/** The source as far as a file that is made from the document may draw on it. */
export function originalFor(document: Document, source: Input['original']): Input['original'] {
  if (!source || !isRedacted(document)) return source;
  return { ...source, metadata: redactedMetadata(source.metadata), compressed: undefined };
}

/** For a document whose assets are in a store already. Its first source gives the metadata. */
export async function documentInput(stored: StoredDocuments, document: Document): Promise<Input> {
  const original = originalFor(document, await stored.original(document));
  const { frames = 1, fps } = document.animation ?? {};
  const ownTiming = frames === 1 || (frames === original?.frames && fps === frameRateOf(original));
  return {
    frames,
    fps: ownTiming ? undefined : fps,
    original,
    document,
    notices: [],
    plannerFor: (engine) => stored.planner(engine, document),
    readAsset: (reference) => stored.assets.readWhole(reference),
    plan: ({ engine }, options) => stored.plan(engine, document, options),
    close: () => Promise.resolve(),
  };
}

interface Read {
  readonly document: Document;
  readonly notices: readonly Notice[];
  /** A layer that shows the whole document as its maker did. */
  readonly merged?: Layer | undefined;
}

/** `read` puts the document's assets in the store, which lasts until the input is closed. */
export async function openDocumentInput(
  path: string,
  read: (store: AssetStore) => Promise<Read>,
  reading?: GpuReading,
): Promise<Input> {
  const store = await TemporaryStore.create();
  const images = new OpenImages(store);
  const close = (): Promise<void> => images.releaseAll().then(() => store.remove());
  try {
    const { document, notices, merged } = await read(store);
    const borrow: Borrow = (reference, name) => images.keep(reference, name, reading);
    const stored = new StoredDocuments(store, borrow);
    const input = { ...(await documentInput(stored, document)), path, notices, close };
    if (!merged) return input;
    const flat = await documentInput(stored, { ...document, layers: [merged] });
    return { ...input, original: flat.original, plan: flat.plan, plansMerged: true };
  } catch (error) {
    await close();
    throw error;
  }
}
