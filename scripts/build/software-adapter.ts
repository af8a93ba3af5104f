import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  electronFolder,
  electronSwiftShader,
  softwareAdapterFolder,
} from '../../main/system/runtime/locations';

const LICENSED_PARTS = ['SwiftShader', 'Vulkan Loader Components'];

/** The entries for these two files, from the page that lists all of Chromium's parts. */
async function licencePage(): Promise<string> {
  const page = await readFile(join(electronFolder(), 'LICENSES.chromium.html'), 'utf8');
  const entries = LICENSED_PARTS.map((name) => {
    const start = page.indexOf(`<span class="title">${name}</span>`);
    if (start < 0) throw new Error(`Electron's list of licences has no entry for ${name}.`);
    const text = page.slice(page.indexOf('<pre>', start), page.indexOf('</pre>', start));
    return `<h1>${name}</h1>\n${text}</pre>\n`;
  });
  return `<!doctype html>\n<meta charset="utf-8">\n${entries.join('')}`;
}

/** Copies SwiftShader into dist/, so that an npm package works with neither Electron nor a GPU. */
export async function copySoftwareAdapter(): Promise<void> {
  const files = electronSwiftShader();
  if (!files) return;
  await mkdir(softwareAdapterFolder, { recursive: true });
  await writeFile(join(softwareAdapterFolder, 'LICENSES.html'), await licencePage());
  const driver = join(electronFolder(), 'libvk_swiftshader.so');
  for (const file of [driver, files.loader, files.manifest]) {
    await copyFile(file, join(softwareAdapterFolder, basename(file)));
  }
}
