import { sameData } from '../../base/same-data';
import { createDocument, type ImportedImage } from '../../document/create';
import { assetReference, type Document } from '../../document/document';
import { assetsUsedBy } from '../../document/references';

/** Follows the picture's whole name, so that a JPEG and its RAW have one each. */
export const SIDECAR_SUFFIX = '.lozenge-edits';

/** In a sidecar, the picture beside it. Its hash would change whenever a program gave it a keyword. */
export const ORIGINAL = assetReference('0'.repeat(64));

/** It is the same each time, so that edits which were all undone can be told from edits. */
export function uneditedDocument(image: Omit<ImportedImage, 'reference'>): Document {
  const document = createDocument({ ...image, reference: ORIGINAL });
  return { ...document, layers: document.layers.map((layer) => ({ ...layer, id: 'original' })) };
}

/** The document with one asset in the place of another, wherever that is named. */
export function withAssetReplaced(document: Document, from: string, to: string): Document {
  return JSON.parse(JSON.stringify(document).replaceAll(`"${from}"`, `"${to}"`)) as Document;
}

/** What a sidecar holds of a document whose picture is `reference`. Nothing if it has no edits. */
export function keptDocument(
  document: Document,
  reference: string,
  unedited: Document,
): Document | undefined {
  const whole = withAssetReplaced({ ...document, selection: undefined }, reference, ORIGINAL);
  const used = new Set(assetsUsedBy(whole));
  const assets = Object.entries(whole.assets).filter(([asset]) => used.has(asset));
  const kept = { ...whole, assets: Object.fromEntries(assets) };
  return sameData(kept, unedited) ? undefined : kept;
}
