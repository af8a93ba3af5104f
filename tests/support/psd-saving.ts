import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { messagesOf } from '@shared/base/notices';
import { FORMATS } from '@shared/files/formats/table';
import { engine } from './gpu';
import { temporaryFolder } from './paths';
import { loadPsd } from './psd';

/** Opens a Photoshop file, edits it and saves a copy. */
export async function saved(source, edit = (document) => document, request = {}) {
  const input = await openInput(source);
  const path = join(temporaryFolder(), 'back.psd');
  try {
    const prepared = await prepareLayered({
      ...{ ...input, path, format: FORMATS.psd, options: {}, overwrite: true },
      planner: input.plannerFor(engine),
      contents: edit(input.document),
      ...request,
    });
    const notices = messagesOf((await prepared.write()).notices);
    return { notices, path, bytes: readFileSync(path), psd: loadPsd(path) };
  } finally {
    await input.close();
  }
}

export const changing = (name, change) => (document) => ({
  ...document,
  layers: document.layers.flatMap((layer) => (layer.name === name ? change(layer) : layer)),
});

