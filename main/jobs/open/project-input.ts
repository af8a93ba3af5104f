import { stat } from 'node:fs/promises';
import type { Document } from '@shared/document/document';
import { allLayers } from '@shared/document/layer-tree';
import { originalSource } from '@shared/document/references';
import { FileError } from '@shared/base/errors';
import { SRGB } from '@shared/pixels/color/color-space';
import { kernelsOf } from '@shared/files/project/kernels';
import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
import { readImageInfo, type OpenOptions } from '../../formats';
import { userDataFolder } from '../../system/runtime/locations';
import { readProject } from '../../storage/project/read-project';
import { missingFontNotices } from '../../storage/project/stand-ins';
import { TemporaryStore } from '../../storage/temporary-store';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { openDocumentInput } from './document-input';
import type { Input, InputInfo } from './input';

/** `--allow-kernels` sets the variable, so that a batch's processes see it too. */
export function refuseStrangeKernels(path: string, document: Document): void {
  const running = kernelsOf(document).filter(({ enabled }) => enabled);
  const strangers = new TrustedKernels(userDataFolder()).strangers(running);
  if (strangers.length === 0 || process.env.LOZENGE_ALLOW_KERNELS === '1') return;
  const names = [...new Set(strangers.map(({ name }) => name))].join(', ');
  throw new FileError(
    'untrusted-kernels',
    path,
    (name) => `${name} has custom kernels from elsewhere (${names}).`,
  );
}

export function openProjectInput(path: string, { signal }: OpenOptions): Promise<Input> {
  return openDocumentInput(path, async (store) => {
    const { document } = (await readProject(path, store, { extent: 'document', signal })).history;
    refuseStrangeKernels(path, document);
    return { document, notices: await missingFontNotices(document) };
  });
}

/** Needs no GPU, and runs nothing that the project holds. */
export async function readProjectInfo(path: string): Promise<InputInfo> {
  const store = await TemporaryStore.create();
  try {
    const { history, size: drawn } = await readProject(path, store, { extent: 'original' });
    const { canvas, depth, space, layers, animation } = history.document;
    const source = originalSource(history.document);
    const original = source === undefined ? undefined : await readImageInfo(store.pathOf(source));
    const size = canvas === 'layer' ? (drawn ?? original) : canvas;
    if (!size)
      throw new FileError('damaged', path, (name) => `${name} does not give its size.`, {
        nextStep: 'Open it and save it again.',
      });
    return {
      ...{ resolution: null, camera: null, dateTaken: null, hasLocation: false, ...original },
      format: 'lozenge',
      bytes: (await stat(path)).size,
      width: size.width,
      height: size.height,
      depth: BITS_PER_SAMPLE[depth],
      colorModel: 'rgb',
      hasAlpha: true,
      frames: animation?.frames ?? 1,
      unreadFrames: 0,
      profile: space.id === SRGB.id ? (original?.profile ?? null) : space.name,
      layers: allLayers(layers).length,
    };
  } finally {
    await store.remove();
  }
}
