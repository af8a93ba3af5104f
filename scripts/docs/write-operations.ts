import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openGpu } from '@main/system/gpu/open-gpu';
import { loadSharp } from '@main/system/vips';
import { installedFonts } from '@main/system/fonts/installed-fonts';
import { projectRoot } from '@main/system/runtime/locations';
import { Engine } from '@shared/engine/engine';
import { CODES_PAGE, codesPage } from './codes-page';
import { operationPictures, PICTURE_FOLDER } from './operation-pictures';
import { operationsPage } from './operations-page';
import { OPTION_PAGES, withOptionTables } from './option-tables';

// These import on first use, which Vite's runner allows only while this module loads.
const [gpu] = await Promise.all([openGpu(), loadSharp(), installedFonts.families()]);

/** Writes docs/operations.md and its pictures, docs/codes.md and the tables of options. */
export async function writeOperations(): Promise<void> {
  const engine = new Engine(gpu.device, { software: gpu.description.software });
  const pictures = await operationPictures(engine).finally(gpu.close);
  const folder = join(projectRoot, 'docs', PICTURE_FOLDER);
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) if (!pictures.has(name)) await rm(join(folder, name));
  for (const [name, picture] of pictures) {
    await picture.webp({ quality: 85, smartSubsample: true }).toFile(join(folder, name));
  }
  await writeFile(join(projectRoot, 'docs', 'operations.md'), await operationsPage());
  await writeFile(CODES_PAGE, await codesPage());
  for (const page of OPTION_PAGES) await writeFile(page, await withOptionTables(page));
}
