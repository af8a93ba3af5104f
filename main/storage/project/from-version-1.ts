import { AT_72_DPI } from '@shared/document/document';
import type { Document } from '@shared/document/document';
import { unpackSteps, type PackedStep } from '@shared/files/project/packed-history';
import type { Contents } from './contents';

const DRAWING = /\.svgz?$/i;

function documentsOf({ document, history }: Contents): Document[] {
  const documents = [document as Document];
  const { undo = [], redo = [] } = history as Partial<Record<'undo' | 'redo', PackedStep[]>>;
  for (const steps of [undo, redo]) {
    try {
      for (const entry of unpackSteps(documents[0], steps)) documents.push(entry.document);
    } catch {
      // The check that follows ends the history at the same step.
    }
  }
  return documents;
}

/** Version 1 drew SVG at 72 pixels to the inch, and crops, masks and paint count in those pixels. */
function withDrawingsAsTheyWere(contents: Contents): Contents {
  const drawings = new Set<string>();
  for (const assets of new Set(documentsOf(contents).map((document) => document?.assets))) {
    for (const [reference, asset] of Object.entries(assets ?? {}))
      if (DRAWING.test(asset?.name)) drawings.add(reference);
  }
  if (drawings.size === 0) return contents;
  return JSON.parse(
    JSON.stringify(contents).replace(/(?<=")asset:[0-9a-f]{64}(?=")/g, (reference) =>
      drawings.has(reference) ? reference + AT_72_DPI : reference,
    ),
  );
}

export function fromVersion1(contents: Contents): Contents {
  return withDrawingsAsTheyWere(contents);
}
