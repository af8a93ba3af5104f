import { basename } from 'node:path';
import { shell } from 'electron';
import { FileError } from '@shared/base/errors';
import type { ListedKernel } from '../kernel-library';
import type { Services } from '../services';
import type { MainCommands } from '../menu/app-menu';
import type { ListEntry } from '../menu/template';

export function kernelCommands({ kernels, assets, editor, menu }: Services): MainCommands {
  const entry = ({ path, title }: ListedKernel, index: number): ListEntry => ({
    label: title,
    separated: index === 0,
    async run() {
      editor.offerKernel({ reference: await assets.addFile(path), name: basename(path) });
    },
  });
  return {
    'kernels.list': {
      entries: () =>
        menu.isEnabled('kernels.new')
          ? [...kernels.own.map(entry), ...kernels.shipped.map(entry)]
          : [],
    },
    'kernels.showFolder': {
      async run() {
        const folder = await kernels.ownFolder();
        const problem = await shell.openPath(folder);
        if (problem)
          throw new FileError('unavailable', folder, (name) => `Cannot show ${name}: ${problem}`);
      },
    },
  };
}
