import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../setup/programs';
import { FILE_TYPES } from './file-types';

/** For packaging/installer.nsh: a macro that calls another for each extension. */
export function fileTypeMacro(): string {
  const calls = FILE_TYPES.flatMap(({ extensions, title, isOwn }) =>
    extensions.map((one) => `  !insertmacro \${ACTION} "${one}" "${title}" ${Number(isOwn)}`),
  );
  return ['!macro forEachFileType ACTION', ...calls, '!macroend', ''].join('\n');
}

/** The NN of the Visual C++ 14.NN that linked a Windows binary. An older runtime may crash it. */
const toolsetOf = (binary: Buffer): number => binary.readUInt8(binary.readUInt32LE(0x3c) + 27);

const foldersIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

/** Only Visual Studio's licence lets these files be passed on. That of the runtime alone does not. */
function redistributableFolders(): string[] {
  const installer = join(process.env['ProgramFiles(x86)'] ?? '', 'Microsoft Visual Studio');
  const finder = join(installer, 'Installer', 'vswhere.exe');
  if (!existsSync(finder)) return [];
  return run(finder, ['-products', '*', '-property', 'installationPath', '-utf8'])
    .split(/\r?\n/)
    .filter(Boolean)
    .flatMap((studio) => foldersIn(join(studio, 'VC', 'Redist', 'MSVC')))
    .flatMap((version) => foldersIn(join(version, process.arch)))
    .filter((folder) => folder.endsWith('.CRT'));
}

/** Puts the Visual C++ runtime beside Dawn, where Windows looks first. */
export async function addVisualCppRuntime(dawnFolder: string): Promise<void> {
  const needed = toolsetOf(readFileSync(join(dawnFolder, 'dawn.node')));
  const source = redistributableFolders().find(
    (folder) => toolsetOf(readFileSync(join(folder, 'msvcp140.dll'))) >= needed,
  );
  if (!source) {
    throw new Error(
      `The app must carry the Visual C++ runtime, 14.${needed} or later. Install Visual Studio with "Desktop development with C++".`,
    );
  }
  for (const name of readdirSync(source)) {
    if (/^(msvcp|vcruntime)/.test(name)) await copyFile(join(source, name), join(dawnFolder, name));
  }
}
