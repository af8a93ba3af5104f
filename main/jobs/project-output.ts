import { basename } from 'node:path';
import type { Notice } from '@shared/base/notices';
import { createDocument, DEFAULT_ANIMATION, withAnimation } from '@shared/document/create';
import { assetReference, type Document } from '@shared/document/document';
import { committed, record, startHistory, type History } from '@shared/document/history';
import { brokenLimit } from '@shared/document/limits';
import { referencesOf } from '@shared/document/references';
import { createStep } from '@shared/document/step-edits';
import { FileError, UsageError } from '@shared/base/errors';
import { kindOfPath } from '@shared/files/formats/formats';
import { FORMATS, PROJECT_NOTE } from '@shared/files/formats/table';
import type { OutputOptions } from '@shared/files/output/options';
import type { Edit } from '@shared/operations/declaring/operation';
import { raw } from '@shared/operations/color/raw';
import { anyJoinsSlices, operationNamed } from '@shared/operations/registry';
import { asOneStack, withStepOnTop } from '@shared/editing/edits-over';
import { kernelsOf } from '@shared/files/project/kernels';
import { packHistory, unpackHistory } from '@shared/files/project/packed-history';
import { flagOf } from '@shared/files/options/wording';
import { readLayered } from '../formats/read-layered';
import type { ExportResult } from './write/request';
import { checkLosses } from './write/losses';
import { userDataFolder } from '../system/runtime/locations';
import type { AssetStore } from '../storage/asset-store';
import { stepsLeftOutNotices } from '../storage/project/contents';
import { readProject } from '../storage/project/read-project';
import { writeProject } from '../storage/project/write-project';
import { TemporaryStore } from '../storage/temporary-store';
import { TrustedKernels } from '../storage/trusted-kernels';
import { editedDocument } from './open/edited-input';
import { OpenImages } from './open/open-images';
import type { Input } from './open/input';
import { projectPreview } from './write/preview';
import { refuseStrangeKernels } from './open/project-input';
import type { Conversion, Output } from './conversion';
import { frameRateOf, StoredDocuments } from './open/stored-documents';

interface Start {
  readonly history: History;
  readonly notices: readonly Notice[];
}

async function startFrom({ path, sidecar, original }: Input, store: AssetStore): Promise<Start> {
  if (path !== undefined && sidecar !== undefined) {
    return { history: startHistory(await editedDocument(path, sidecar, store)), notices: [] };
  }
  if (path !== undefined && kindOfPath(path) === 'project') {
    const { history, stepsLeftOut } = await readProject(path, store, { extent: 'history' });
    refuseStrangeKernels(path, history.document);
    return { history: unpackHistory(history), notices: stepsLeftOutNotices(stepsLeftOut) };
  }
  if (path !== undefined && kindOfPath(path) === 'layered') {
    return { history: startHistory((await readLayered(path, store)).document), notices: [] };
  }
  if (path === undefined || !original) {
    throw new UsageError('A project is made from one picture file. Write the stack as TIFF first.');
  }
  const reference = await store.addFile(path);
  // A RAW's look follows the hash in its id, and becomes a step.
  const look = original.sensor?.look ?? 'standard';
  const id = look === 'standard' ? original.id : original.id.replace(/-.*/, '');
  if (reference !== assetReference(id)) {
    if (FORMATS[original.info.format].document && id.includes('-'))
      throw new UsageError('A project reads a PDF at the usual resolution, so it takes no other.');
    throw FORMATS[original.info.format].drawing
      ? new UsageError('A project keeps a drawing at its own size, so it takes no SVG size.')
      : new FileError('file-changed', path, (name) => `${name} changed while it was being read.`);
  }
  const image = { name: basename(path), reference, description: original };
  const document = createDocument({ ...image, fps: frameRateOf(original) });
  const step = createStep({ op: raw.name, values: { look } });
  const developed = look === 'standard' ? document : withStepOnTop(document, step);
  return { history: startHistory(developed), notices: [] };
}

/** Adds the edit as a step, with the files that it names as assets. */
async function withEdit(document: Document, edit: Edit, store: AssetStore): Promise<Document> {
  const step = createStep(edit);
  const [values, assets] = [{ ...step.values }, { ...document.assets }];
  for (const [name, path] of referencesOf(step)) {
    const reference = (values[name] = await store.addFile(path));
    assets[reference] ??= { name: basename(path) };
  }
  return withStepOnTop({ ...document, assets }, { ...step, values });
}

/** A new document has only as many of the input's frames as fit, so the length comes from `input`. */
function withTiming(document: Document, input: Input, output: Output): Document {
  const animation = anyJoinsSlices(output.operations) ? undefined : document.animation;
  const { frames = animation && input.frames, fps = animation?.fps ?? DEFAULT_ANIMATION.fps } =
    output.options;
  return frames ? withAnimation(document, { frames, fps }) : { ...document, animation };
}

function unusedOptionNotices(options: OutputOptions): Notice[] {
  const unused = Object.entries(options).flatMap(([name, value]) =>
    value === undefined || ['format', 'frames', 'fps', 'allowLoss'].includes(name)
      ? []
      : flagOf(name),
  );
  if (unused.length === 0) return [];
  return [
    { code: 'option-ignored', message: `${unused.join(', ')} had no effect. ${PROJECT_NOTE}` },
  ];
}

/** Writes the input as a project in which each edit is a step that can be changed or undone. */
export async function writeAsProject(conversion: Conversion): Promise<ExportResult> {
  const { planner, input, output, signal, onProgress } = conversion;
  const { engine } = planner;
  const { path, overwrite, operations, options } = output;
  const store = await TemporaryStore.create();
  const images = new OpenImages(store);
  const stored = new StoredDocuments(store, images.keep);
  try {
    const filled = await input.template?.storedIn(store, engine, {
      ...conversion,
      fields: output.fields,
    });
    const start: Start = filled
      ? { history: startHistory(filled), notices: [] }
      : await startFrom(input, store);
    checkLosses({ path, options, replaces: output.replaces }, start.notices);
    let { history } = start;
    let document = committed(history);
    const inherited = new Set(kernelsOf(document).map(({ reference }) => reference));
    if (operations.length > 0) {
      document = asOneStack(document, await stored.plan(engine, document, { signal }));
    }
    const addStep = (label: string, edited: Document): void => {
      const limit = brokenLimit(committed(history), edited);
      if (limit) throw new FileError('too-large', path, (name) => `Cannot write ${name}. ${limit}`);
      [history, document] = [record(history, label, edited), edited];
    };
    for (const edit of operations) {
      addStep(`Add ${operationNamed(edit.op).title}`, await withEdit(document, edit, store));
    }
    addStep('Set the Animation', withTiming(document, input, output));

    const preview = await projectPreview(
      engine,
      await stored.plan(engine, document, { signal, notices: conversion.notices }),
    );
    const writing = { history: packHistory(history), store, preview, overwrite };
    const { bytes, notices } = await writeProject(path, { ...writing, signal, onProgress });
    // Passing a project through does not vouch for the kernels that came with it.
    const named = kernelsOf(document).filter(({ reference }) => !inherited.has(reference));
    await new TrustedKernels(userDataFolder()).add(named);
    const all = [...start.notices, ...notices, ...unusedOptionNotices(options)];
    return { ...preview.size, paths: [path], bytes, notices: all };
  } finally {
    await images.releaseAll();
    await store.remove();
  }
}
