import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, Platform, type FileAssociation } from 'electron-builder';
import { LEAST_MACOS } from '../../main/system/gpu/load-dawn';
import { projectRoot } from '../../main/system/runtime/locations';
import manifest from '../../package.json';
import { copiedPackages } from './copied-packages';
import { FILE_TYPES } from './file-types';
import { addVisualCppRuntime } from './windows';

const { platform, arch } = process;

const files = [
  ...manifest.files,
  // The app has Electron's own copy.
  '!dist/software-adapter',
  // Dawn comes with a binary for every platform.
  `!node_modules/webgpu/dist/!(${platform}-${arch}|${platform}-universal)/**`,
  // Of wasm-vips' codecs, only JPEG XL is used.
  '!node_modules/wasm-vips/lib/vips-{heif,resvg}.wasm',
  '!node_modules/harfbuzzjs/dist/harfbuzz-subset.wasm',
];

const fileAssociations = FILE_TYPES.flatMap((type) =>
  type.extensions.map((extension): FileAssociation => ({
    ext: extension,
    name: type.title,
    description: type.title,
    mimeType: type.mimeType,
    role: 'Editor',
    rank: type.isOwn ? 'Owner' : 'Alternate',
  })),
);

/** Builds the app for this machine's platform. Returns its folder and the targets' files. */
export async function runBuilder(targets: string[]): Promise<{ app: string; made: string[] }> {
  let app = '';
  const made = await build({
    projectDir: projectRoot,
    publish: 'never',
    targets: Platform.current().createTarget(['dir', ...targets]),
    config: {
      files,
      // On Windows, electron-builder would make Lozenge the default for them all. See installer.nsh.
      fileAssociations: platform === 'win32' ? [] : fileAssociations,
      mac: { minimumSystemVersion: `${LEAST_MACOS}.0` },
      dmg: { title: `Lozenge (macOS ${LEAST_MACOS} or later)` },
      publish: null,
      async afterPack({ appOutDir, packager }) {
        app = appOutDir;
        const resources = packager.getResourcesDir(app);
        // Electron's sample app, which would run any folder that it is given.
        await rm(join(resources, 'default_app.asar'), { force: true });
        // electron-builder leaves out a package that it cannot find, and only logs that.
        copiedPackages(join(resources, 'app'));
        const dawn = join(resources, 'app', 'node_modules', 'webgpu', 'dist', `win32-${arch}`);
        if (platform === 'win32') await addVisualCppRuntime(dawn);
      },
    },
  });
  return { app, made };
}
