import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { MAX_KERNEL_BYTES, parseKernelFile } from '@shared/operations/custom/user-kernel';
import { projectRoot } from '../system/runtime/locations';

const MAX_LISTED = 200;

export interface ListedKernel {
  readonly path: string;
  readonly title: string;
  readonly summary: string;
}

/** One that cannot be read is listed by its file's name, so that choosing it can say what is wrong. */
async function describe(path: string): Promise<ListedKernel> {
  const name = basename(path);
  const unread = { path, title: name, summary: 'This file cannot be read as a kernel.' };
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > MAX_KERNEL_BYTES) return unread;
    const { title, summary } = parseKernelFile({ name, bytes: await readFile(path) });
    return { path, title, summary: summary ?? `The kernel in ${name}.` };
  } catch {
    return unread;
  }
}

async function listFolder(folder: string): Promise<ListedKernel[]> {
  const paths = (await readdir(folder).catch(() => []))
    .filter((name) => /^[^.].*\.wgsl$/i.test(name))
    .slice(0, MAX_LISTED)
    .map((name) => join(folder, name));
  const listed = await Promise.all(paths.map(describe));
  return listed.sort((a, b) => a.title.localeCompare(b.title));
}

/** The kernels for the menu: the user's own, and those that come with Lozenge. */
export class KernelLibrary {
  own: readonly ListedKernel[] = [];
  shipped: readonly ListedKernel[] = [];

  constructor(
    private readonly folder: string,
    private readonly onChange: () => void,
  ) {}

  async rescan(): Promise<void> {
    [this.own, this.shipped] = await Promise.all([
      listFolder(this.folder),
      listFolder(join(projectRoot, 'kernels')),
    ]);
    this.onChange();
  }

  /** The user's folder, which is made when it is first wanted. */
  async ownFolder(): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    return this.folder;
  }
}
