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
import { isNumbered, numberedPaths } from '@shared/files/output/numbered-frames';
import { showsItsSource } from '@shared/document/unedited';
import { sizeOf } from '@shared/base/geometry/rect';
import type { ChosenFile } from '@shared/protocol/files';
import type { Rendering } from '@shared/protocol/saving';
import { formatBytes } from '@shared/base/strings/quantities';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Workspace } from '../../../editor/workspace.svelte';
import { host } from '../../../platform/bridge';
import { readPreference, writePreference } from '../../../platform/preferences';
import { showDialog } from '../../../ui/show-dialog';
import { toasts } from '../../../ui/toasts.svelte';
import { sourceInfo } from '../source-info';
import { writeCopy } from '../writing';
import ExportDialog from './ExportDialog.svelte';

const PREFERENCE = 'export';

/** A document's next export starts from all that was chosen for its last. */
const lastChoices = new WeakMap<OpenDocument, ExportChoices>();

/** Writes a copy. The document keeps its own name and file. */
export async function exportDocument(workspace: Workspace, open: OpenDocument): Promise<void> {
  open.cancel();
  const document = committed(open.history);
  const [plan, info, remembered = {}, preferences] = await Promise.all([
    open.currentPlan(),
    sourceInfo(document),
    readPreference(PREFERENCE, exportSettingsSchema),
    host.request('preferences.describe', undefined),
  ]);
  const frames = document.animation?.frames ?? 1;
  const [unedited, { opaque }] = [showsItsSource(document), plan.at(0)];
  const subject: ExportSubject = { ...sizeOf(plan), info, unedited, opaque, frames };
  const { exportStart, exportDefaults } = preferences.choices;
  const setUp = (choices: ExportChoices): ExportSetup =>
    exportStart === 'defaults'
      ? setUpFromDefaults(subject, exportDefaults, choices)
      : setUpExport(subject, remembered, choices);
  const initial = lastChoices.get(open) ?? {};
  const shown = { workspace, document, plan, info, initial, setUp };
  const chosen = await showDialog(ExportDialog, shown, open.whileOpen);
  if (!chosen) return;

  lastChoices.set(open, chosen);
  await writePreference(PREFERENCE, exportSettingsSchema.parse({ ...remembered, ...chosen }));
  const { format } = setUp(chosen).settings;
  // The name has the last word on the format, as it has in Save As.
  const formatOf = ({ name }: ChosenFile): OutputFormat =>
    outputFormatOfPath(name) ?? FORMATS[format];
  const renderingFor = (file: ChosenFile): Rendering => {
    const { size, options } = setUp({ ...chosen, format: formatOf(file).name });
    return { document, size, options };
  };
  const written = await writeCopy(open, renderingFor, {
    title: 'Export',
    formats: [...new Set([format, ...OUTPUT_FORMAT_NAMES])],
    suffix: format === info?.format ? '-export' : '',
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
