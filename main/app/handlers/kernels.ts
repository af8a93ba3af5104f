import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import type { KERNEL_REQUESTS } from '@shared/protocol/kernels';
import type { Handlers } from '@shared/protocol/responder';
import { writeAtomically } from '../../system/disk/atomic-write';
import type { Services } from '../services';

export function kernelHandlers(
  { assets, grants, kernels }: Services,
  window: BrowserWindow,
): Handlers<typeof KERNEL_REQUESTS> {
  return {
    'kernels.list': () =>
      [...kernels.own, ...kernels.shipped].map(({ path, ...words }) => ({
        ...grants.grant(path),
        ...words,
      })),

    'kernels.import': (grant) => assets.addFile(grants.pathOf(grant)),

    'kernels.store': ({ name, text }) => assets.addBytes(name, Buffer.from(text)),

    async 'kernels.save'({ name, text }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Save Kernel',
        defaultPath: join(await kernels.ownFolder(), basename(name)),
        filters: [{ name: 'Kernels', extensions: ['wgsl'] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled || !filePath) return undefined;
      // The dialog asked about replacing the name that was typed, and no other.
      const overwrite = /\.wgsl$/i.test(filePath);
      const path = overwrite ? filePath : `${filePath}.wgsl`;
      await writeAtomically(path, (temporary) => writeFile(temporary, text), { overwrite });
      await kernels.rescan();
      return basename(path);
    },
  };
}
