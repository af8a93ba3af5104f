import { AT_72_DPI } from '@shared/document/document';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { sameData } from '@shared/base/same-data';
import type { HistoryEntry } from '@shared/document/history';
import { asMasked } from '@shared/document/mask-edits';
import { PROJECT_LIMITS } from '@shared/document/project-limits';
import { isPaintStep, type Step } from '@shared/document/step';
import { underSteps } from '@shared/document/step-geometry';
import { packedStepsSchema, packSteps } from '@shared/files/project/packed-history';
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

/** Documents of a history share most of their parts, and must go on doing so. */
function once<Part extends object>(change: (part: Part) => Part): (part: Part) => Part {
  const known = new WeakMap<Part, Part>();
  return (part) => {
    const changed = known.get(part) ?? change(part);
    known.set(part, changed);
    return changed;
  };
}

function stepUnder(step: Step, before: readonly Step[]): Step {
  const under = step.mask || isPaintStep(step) ? underSteps(before) : {};
  if (!under.drawnUnder) return step;
  return {
    ...step,
    ...(isPaintStep(step) && under),
    ...(step.mask && { mask: { ...step.mask, ...under } }),
  };
}

/** Version 1 placed a mark on the result of the steps before it, whatever those were at the time. */
function tyingMarks(): (document: Document) => Document {
  const latest = new WeakMap<Step, Step>();
  const tiedStep = (step: Step, index: number, steps: readonly Step[]): Step => {
    const [tied, earlier] = [stepUnder(step, steps.slice(0, index)), latest.get(step)];
    if (earlier && sameData(earlier, tied)) return earlier;
    latest.set(step, tied);
    return tied;
  };
  const tiedLayer = once((layer: Layer): Layer => {
    const { mask, steps } = asMasked(layer);
    const tied = {
      ...layer,
      steps: layer.steps.map(tiedStep),
      ...(mask && { mask: { ...mask, ...underSteps(steps.slice(0, mask.stepsBefore)) } }),
      ...(layer.kind === 'group' && { layers: layer.layers.map(tiedLayer) }),
    };
    return sameData(tied, layer) ? layer : tied;
  });
  return (document) => ({ ...document, layers: document.layers.map(tiedLayer) });
}

function withMarksOnThePicture(contents: Contents): Contents {
  const tied = tyingMarks();
  const present = contents.document as Document;
  const repacked = (steps: readonly PackedStep[]): PackedStep[] => {
    const entries: HistoryEntry[] = [];
    try {
      for (const entry of unpackSteps(present, steps.slice(0, PROJECT_LIMITS.steps)))
        entries.push({ ...entry, document: tied(entry.document) });
    } catch {
      // The history ends here.
    }
    // As no document at all, the rest is counted and reported as left out.
    const rest = steps.slice(entries.length).map(({ label }) => ({ label, patch: { set: null } }));
    return [...packSteps(tied(present), entries), ...rest];
  };
  try {
    const history = packedStepsSchema.parse(contents.history);
    return {
      document: tied(present),
      history: { ...history, undo: repacked(history.undo), redo: repacked(history.redo) },
    };
  } catch {
    // The check that follows says what is wrong with it.
    return contents;
  }
}

export function fromVersion1(contents: Contents): Contents {
  return withMarksOnThePicture(withDrawingsAsTheyWere(contents));
}
