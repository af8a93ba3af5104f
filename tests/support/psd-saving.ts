import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { messagesOf } from '@shared/base/notices';
import { FORMATS } from '@shared/files/formats/table';
import { planDocument } from '@shared/planning/layers/plan-document';
import { engine } from './gpu';
import { temporaryFolder } from './paths';
import { loadPsd } from './psd';

/** Composited from its layers. */
export async function opened(path) {
  const input = await openInput(path);
  try {
    const plan = await planDocument(input.plannerFor(engine), input.document);
    const pixels = await engine.read(plan.at(0));
    return { pixels, document: input.document, notices: messagesOf(input.notices) };
  } finally {
    await input.close();
  }
}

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
