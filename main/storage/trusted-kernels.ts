import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { UsedKernel } from '@shared/files/project/kernels';

/**
 * The custom kernels that this user has agreed to run, or has saved in a project, by their hashes.
 * Each is an empty file, so the editor and the command line can add to the list at the same time.
 */
export class TrustedKernels {
  readonly #folder: string;

  constructor(userData: string) {
    this.#folder = join(userData, 'trusted-kernels');
  }

  /** Those that the user has to be asked about. */
  strangers(kernels: readonly UsedKernel[]): UsedKernel[] {
    return kernels.filter((kernel) => !existsSync(this.#pathOf(kernel)));
  }

  /** A failure costs only a question later. */
  async add(kernels: readonly UsedKernel[]): Promise<void> {
    for (const kernel of kernels) {
      await mkdir(this.#folder, { recursive: true })
        .then(() => writeFile(this.#pathOf(kernel), ''))
        .catch(() => undefined);
    }
  }

  /** A kernel that stayed switched off may be one that the user declined. */
  addSaved(kernels: readonly UsedKernel[]): Promise<void> {
    return this.add(kernels.filter(({ enabled }) => enabled));
  }

  #pathOf({ reference }: UsedKernel): string {
    return join(this.#folder, `kernel-${reference.replace(/^asset:|[^0-9a-f]/g, '')}`);
  }
}
