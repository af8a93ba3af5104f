import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { lensDataFile, projectRoot } from '../../main/system/runtime/locations';
import { fingerprint } from '../build/fingerprint';
import { tryForLensData } from '../setup/lens-data';
import { run } from '../setup/programs';

/** Each copy makes these for itself. */
const OWN = ['node_modules', 'dist', '.cache', 'release', '.git'];

async function installPackages(project: string): Promise<void> {
  const stamp = join(project, 'node_modules', '.installed');
  const wanted = fingerprint([join(project, 'package-lock.json')]);
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === wanted) return;
  console.error('Installing the packages for Windows…');
  run('npm', ['ci', '--os=win32', '--cpu=x64', '--ignore-scripts'], { cwd: project });
  await writeFile(stamp, wanted);
}

/** Makes a copy of the checkout in `folder`, with Windows' builds of its packages. */
export async function copyProjectForWindows(folder: string): Promise<string> {
  const project = join(folder, 'project');
  const sourcesIn = async (root: string): Promise<string[]> =>
    (await readdir(root)).filter((name) => !OWN.includes(name));
  await mkdir(project, { recursive: true });
  for (const name of await sourcesIn(project)) await rm(join(project, name), { recursive: true });
  for (const name of await sourcesIn(projectRoot)) {
    await cp(join(projectRoot, name), join(project, name), { recursive: true });
  }
  // The build would otherwise fetch it, with programs that Wine lacks.
  await tryForLensData();
  const lenses = dirname(lensDataFile);
  if (existsSync(lenses)) {
    await cp(lenses, join(project, relative(projectRoot, lenses)), { recursive: true });
  }
  // Some tests read pictures from beside the project.
  await rm(join(folder, 'shared'), { force: true });
  await symlink(join(projectRoot, '..', 'shared'), join(folder, 'shared'));
  await installPackages(project);
  return project;
}
