import { fileURLToPath } from 'node:url';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { aliasesFor } from './scripts/aliases.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The renderer. The Node bundles are described in scripts/build/targets.ts. */
export default defineConfig({
  root: inProject('renderer'),
  base: './',
  cacheDir: inProject('.cache/vite'),
  plugins: [svelte({ configFile: inProject('svelte.config.js') })],
  resolve: { alias: aliasesFor('shared', 'shaders') },
  build: {
    outDir: inProject('dist/renderer'),
    emptyOutDir: true,
    target: 'chrome146',
    // The content security policy allows neither data: assets nor inline scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The page loads from disk, so download size is no concern.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    rolldownOptions: {
      input: ['index', 'batch', 'preferences'].map((page) => inProject(`renderer/${page}.html`)),
      checks: { bundlerTimings: false },
    },
  },
});
