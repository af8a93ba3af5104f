import type { Document } from '../../document/document';
import { committed, type History } from '../../document/history';
import { allLayers } from '../../document/layer-tree';
import { drawnAs } from '../../document/layer';
import { writableFormatOfPath, kindOfPath } from '../formats/formats';
import { showsItsSource } from '../../document/unedited';

interface Circumstances {
  /** The user wants only the result, as when a retouched photograph is saved as a photograph. */
  readonly resultIsEnough: boolean;
  /** The writer of a layered file turned something into pixels, or left it out. */
  readonly flattened?: boolean | undefined;
}

function lostInFlatFile({ layers }: Document): string | undefined {
  const [layer, ...others] = allLayers(layers);
  if (others.length > 0) return 'the layers';
  const drawn = layer && drawnAs(layer);
  if (drawn) return `the editable ${drawn}`;
  return layer?.mask && 'the mask';
}

/** What a file with this name lacks of the work, such as "the layers". Undefined if it has it all. */
export function leftOutOf(
  name: string,
  history: History,
  { resultIsEnough, flattened }: Circumstances,
): string | undefined {
  const kind = kindOfPath(name);
  if (kind === 'project') return undefined;
  const document = committed(history);
  const layered = kind === 'layered';
  const flatLoss = layered ? undefined : lostInFlatFile(document);
  if (flatLoss) return flatLoss;
  const still = writableFormatOfPath(name)?.frames === 'one';
  if (still && (document.animation?.frames ?? 1) > 1) return 'the frames';
  if (flattened) return 'the layers as they are here';
  if (resultIsEnough) return undefined;
  if (!layered && !showsItsSource(document)) return 'the operations and the history';
  return history.entries.length > 1 ? 'the history' : undefined;
}
