import { committed } from '@shared/document/history';
import { exportSettingsSchema } from '@shared/export/dialog-settings';
import { OUTPUT_FORMATS } from '@shared/export/formats';
import { isNumbered, numberedPaths } from '@shared/export/numbered-frames';
import { formatBytes } from '@shared/strings/quantities';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { readPreference, writePreference } from '../../platform/preferences';
import { showDialog } from '../../ui/show-dialog';
import { toasts } from '../../ui/toasts.svelte';
import { sourceInfo, usualFormat } from '../source-info';
import { writeCopy } from '../writing';
import ExportDialog from './ExportDialog.svelte';

const PREFERENCE = 'export';

/** Writes a copy. The document keeps its own name and file. */
export async function exportDocument(workspace: Workspace, open: OpenDocument): Promise<void> {
  open.cancel();
  const document = committed(open.history);
  const [plan, info, remembered] = await Promise.all([
    open.currentPlan(),
    sourceInfo(document),
    readPreference(PREFERENCE, exportSettingsSchema),
  ]);
  const initial = remembered ?? exportSettingsSchema.parse({ format: usualFormat(info).name });
  const answer = await showDialog(ExportDialog, { workspace, document, plan, info, initial });
  if (!answer) return;

  const { settings, rendering } = answer;
  await writePreference(PREFERENCE, settings);
  const format = OUTPUT_FORMATS[settings.format];
  const suffix = format.name === info?.format ? '-export' : '';
  const destination = { title: 'Export', formats: [format.name], suffix };
  const written = await writeCopy(open, () => rendering, destination);
  if (!written) return;
  const { name } = written.file;
  const frames = document.animation?.frames ?? 1;
  const names = isNumbered(format, rendering.options, frames) ? numberedPaths(name, frames) : [];
  const what = names.length > 0 ? `${names[0]} to ${names.at(-1)}` : name;
  toasts.inform(`Exported ${what} (${formatBytes(written.bytes)}).`);
}
