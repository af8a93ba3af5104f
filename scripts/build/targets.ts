import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { cliEntry, projectRoot, windowIcon } from '../../main/system/runtime/locations';
import manifest from '../../package.json';
import { aliasesFor } from '../aliases';
import { renderIcon } from './icon';

export interface Target {
  /** The folders whose contents can change the result. */
  sources: string[];
  bundles: InlineConfig[];
  /** Runs after the bundles are written. */
  finish?(): Promise<void>;
}

/** Only packages that load a file from beside their own code are dependencies. The rest are bundled. */
const unbundledPackages = ['electron', ...Object.keys(manifest.dependencies)];

async function makeExecutable(script: string): Promise<void> {
  const code = await readFile(script, 'utf8');
  if (!code.startsWith('#!'))
    await writeFile(
      script,
      `#!/usr/bin/env node
${code}`,
    );
  await chmod(script, 0o755);
}

/** zod keeps its settings in globals, which the library must not add to or share with its caller's zod. */
const privateZod: Plugin = {
  name: 'private-zod',
  transform: (code) =>
    code.includes('globalThis.__zod_') ? `const globalThis = {};\n${code}` : undefined,
};

function nodeBundle(entry: string, folder: string, file: string): InlineConfig {
  const commonJs = file.endsWith('.cjs');
  return {
    configFile: false,
    root: projectRoot,
    publicDir: false,
    resolve: { alias: aliasesFor('shared', 'shaders') },
    ssr: { noExternal: true, external: unbundledPackages },
    build: {
      ssr: entry,
      target: 'node20',
      outDir: join('dist', folder),
      emptyOutDir: false,
      license: { fileName: `${file}.licences.json` },
      reportCompressedSize: false,
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: {
          format: commonJs ? 'cjs' : 'es',
          entryFileNames: file,
          chunkFileNames: '[name]-[hash].js',
          // A sandboxed preload script cannot load a second file.
          codeSplitting: !commonJs,
        },
      },
    },
  };
}

const nodeSources = ['main', 'shared', 'shaders'];

/** Each target fills the folder of its own name in dist/. */
export const targets = {
  cli: {
    sources: nodeSources,
    bundles: [
      nodeBundle('main/cli/lozenge.ts', 'cli', 'lozenge.js'),
      nodeBundle('main/batch/batch-process.ts', 'cli', 'batch-process.js'),
      nodeBundle('main/batch/runner.ts', 'cli', 'runner.js'),
      { ...nodeBundle('main/library/index.ts', 'cli', 'library.js'), plugins: [privateZod] },
    ],
    finish: () => makeExecutable(cliEntry),
  },
  worker: {
    sources: nodeSources,
    bundles: [nodeBundle('main/worker/worker.ts', 'worker', 'worker.js')],
  },
  app: {
    sources: [...nodeSources, 'packaging/icon.svg'],
    bundles: [
      nodeBundle('main/app/main.ts', 'app', 'main.js'),
      nodeBundle('main/app/preload.ts', 'app', 'preload.cjs'),
    ],
    finish: () => renderIcon(windowIcon, 256),
  },
  renderer: {
    sources: ['renderer', 'shared', 'shaders'],
    bundles: [
      {
        configFile: join(projectRoot, 'vite.config.ts'),
        build: { license: { fileName: 'licences.json' } },
      },
    ],
  },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof targets;

export const targetNames = Object.keys(targets) as TargetName[];
