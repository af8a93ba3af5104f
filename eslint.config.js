import { builtinModules } from 'node:module';
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importOrder } from './eslint.order-rule.js';

const folder = (name) => `^(@${name}|(\\.\\./)+${name})(/|$)`;
const packages = (...names) => `^(${names.join('|')})(/|$)`;
const node = [`^node:`, packages(...builtinModules, 'sharp', 'webgpu')];
const electron = packages('electron');
const windowOnly = [folder('renderer'), packages('svelte')];

/** Forbids `files` to import anything that matches one of `patterns`. */
function layer(files, patterns, message) {
  const restricted = patterns.map((regex) => ({ regex, message }));
  // That rule does not see `import()`. A selector's pattern cannot hold a slash.
  const dynamic = patterns.map((regex) => ({
    selector: `:matches(ImportExpression, TSImportType)[source.value=/${regex.replaceAll('/', '\\x2f')}/]`,
    message,
  }));
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns: restricted }],
      'no-restricted-syntax': ['error', ...dynamic],
    },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'release', '**/.cache']),
  js.configs.recommended,
  typescript.configs.strict,
  svelte.configs.recommended,
  svelte.configs.prettier,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  { ignores: ['shared/**', 'renderer/**'], languageOptions: { globals: globals.node } },
  { files: ['renderer/**', 'tests/app/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    // The type checker already knows every name, including the ones that are only types.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['{main,renderer,shared,scripts}/**/*.{ts,svelte}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['{main,renderer,shared,scripts}/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
  { files: ['tests/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['{main,renderer,shared}/**/*.{ts,svelte}'],
    ignores: ['**/*.d.ts'],
    plugins: { lozenge: { rules: { 'import-order': importOrder } } },
    rules: { 'lozenge/import-order': 'error' },
  },
  layer(
    ['shared/**'],
    [folder('main'), ...windowOnly, electron, ...node],
    'shared/ runs in every process, so it cannot use Node, Electron, main/ or renderer/.',
  ),
  layer(
    ['renderer/**'],
    [folder('main'), electron, ...node],
    'The renderer is sandboxed. Reach main/ through a message in shared/protocol.',
  ),
  layer(
    ['main/**'],
    [...windowOnly, electron],
    'This code runs in plain Node. Only main/app may use Electron, and none of main/ may use renderer/.',
  ),
  layer(
    ['main/app/**'],
    [...windowOnly, packages('sharp', 'webgpu')],
    'main/app cannot use renderer/, and leaves sharp and Dawn to the worker: sharp is unsafe inside Electron.',
  ),
);
