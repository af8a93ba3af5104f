import { isAbort } from '@shared/base/errors';
import { committed } from '@shared/document/history';
import { exportSettingsSchema, setUpExport } from '@shared/files/output/dialog-settings';
import type {
  ExportChoices,
  ExportSetup,
  ExportSubject,
} from '@shared/files/output/dialog-settings';
import {
  OUTPUT_FORMAT_NAMES,
  outputFormatOfPath,
  type OutputFormat,
} from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { setUpFromDefaults } from '@shared/files/output/export-defaults';
import { exportOutputsSchema } from '@shared/files/output/export-outputs';
import { isNumbered, numberedPaths } from '@shared/files/output/numbered-frames';
import { showsItsSource } from '@shared/document/unedited';
import { sizeOf, translate } from '@shared/base/geometry/rect';
import type { ChosenFile } from '@shared/protocol/files';
import type { Rendering } from '@shared/protocol/saving';
import { counted, formatBytes } from '@shared/base/strings/quantities';
import { documentFiles, folderPictures } from '../../../editor/document-files';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Workspace } from '../../../editor/workspace.svelte';
import { host } from '../../../platform/bridge';
import { readPreference, writePreference } from '../../../platform/preferences';
import { showDialog } from '../../../ui/show-dialog';
import { toasts } from '../../../ui/toasts.svelte';
import { sourceInfo } from '../source-info';
import { countAsWrite, stemOf, write, writeCopy } from '../writing';
import { filesOf, renderingOf } from './export-draft.svelte';
import type { ExportAnswer, Exported, ExportFile } from './export-draft.svelte';
import ExportDialog from './ExportDialog.svelte';

const PREFERENCE = 'export';
const OUTPUTS_PREFERENCE = 'export.outputs';

/** A document's next export starts from all that was chosen for its last. */
const lastAnswers = new WeakMap<OpenDocument, ExportAnswer>();

function fileOfDocument(open: OpenDocument): ChosenFile | undefined {
  return documentFiles.get(open) ?? folderPictures.get(open);
}

async function exportOne(
  open: OpenDocument,
  exported: Exported,
  answer: ExportAnswer,
): Promise<void> {
  const { choices } = answer;
  const frames = exported.document.animation?.frames ?? 1;
  const { format } = exported.setUp(choices).settings;
  // The name has the last word on the format, as it has in Save As.
  const formatOf = ({ name }: ChosenFile): OutputFormat =>
    outputFormatOfPath(name) ?? FORMATS[format];
  const renderingFor = (file: ChosenFile): Rendering =>
    renderingOf(exported, { ...answer, choices: { ...choices, format: formatOf(file).name } });
  const written = await writeCopy(open, renderingFor, {
    title: 'Export',
    formats: [...new Set([format, ...OUTPUT_FORMAT_NAMES])],
    suffix: format === exported.info?.format ? '-export' : '',
  });
  if (!written) return;
  const { file, bytes } = written;
  const numbered = isNumbered(formatOf(file), renderingFor(file).options, frames);
  const names = numbered ? numberedPaths(file.name, frames) : [];
  const what = numbered ? `${names[0]} to ${names.at(-1)}` : file.name;
  const instead =
    formatOf(file).name === format ? '' : ` as ${formatOf(file).title}, to suit its name`;
  toasts.inform(`Exported ${what}${instead} (${formatBytes(bytes)}).`);
}

/** One that fails does not hold back the others. To cancel one ends them all. */
async function exportSeveral(open: OpenDocument, files: readonly ExportFile[]): Promise<void> {
  const targets = await host.request('saving.chooseExportFiles', {
    names: files.map(({ name }) => name),
    beside: fileOfDocument(open)?.grant,
  });
  const names: string[] = [];
  let bytes = 0;
  for (const [index, { rendering, format }] of files.entries()) {
    const target = targets[index];
    const destination = { title: 'Export', formats: [format], suffix: '-export' };
    try {
      const written = target && (await write(open, () => rendering, destination, target));
      if (!written) break;
      names.push(written.file.name);
      bytes += written.bytes;
    } catch (error) {
      if (isAbort(error)) break;
      toasts.report(error);
    }
  }
  if (names.length === 0) return;
  const share = names.length < files.length ? `${names.length} of ` : '';
  const count = share + counted(files.length, 'file');
  toasts.inform(`Exported ${count} (${formatBytes(bytes)}): ${names.join(', ')}.`);
}

/** Writes copies. The document keeps its own name and file. */
export async function exportDocument(workspace: Workspace, open: OpenDocument): Promise<void> {
  open.cancel();
  const document = committed(open.history);
  const [plan, info, remembered = {}, outputs = [], preferences] = await Promise.all([
    open.currentPlan(),
    sourceInfo(document),
    readPreference(PREFERENCE, exportSettingsSchema),
    readPreference(OUTPUTS_PREFERENCE, exportOutputsSchema),
    host.request('preferences.describe', undefined),
  ]);
  const frames = document.animation?.frames ?? 1;
  const { exportStart, exportDefaults } = preferences.choices;
  const setUp = (choices: ExportChoices, resized = false): ExportSetup => {
    const [unedited, { opaque }] = [!resized && showsItsSource(document), plan.at(0)];
    const subject: ExportSubject = { ...sizeOf(plan), info, unedited, opaque, frames };
    return exportStart === 'defaults'
      ? setUpFromDefaults(subject, exportDefaults, choices)
      : setUpExport(subject, remembered, choices);
  };
  const folder = fileOfDocument(open)?.path.split(/[/\\]/).at(-2);
  const exported = { document, canvas: translate(plan, 0, 0), info, folder, setUp };
  const stem = stemOf(open);
  const initial = lastAnswers.get(open) ?? { several: false, choices: {}, outputs, stem };
  const shown = { workspace, exported, plan, initial };
  const answer = await showDialog<typeof shown, ExportAnswer>(ExportDialog, shown, open.whileOpen);
  if (!answer) return;

  lastAnswers.set(open, answer);
  if (answer.several) {
    await writePreference(OUTPUTS_PREFERENCE, exportOutputsSchema.parse(answer.outputs));
    return countAsWrite(open, exportSeveral(open, filesOf(exported, answer)));
  }
  const settings = exportSettingsSchema.parse({ ...remembered, ...answer.choices });
  await writePreference(PREFERENCE, settings);
  return exportOne(open, exported, answer);
}
