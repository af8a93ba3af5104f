import { availableParallelism } from 'node:os';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import {
  defineConfig,
  type TestProjectInlineConfiguration,
  type TestUserConfig,
} from 'vitest/config';
import { aliasesFor } from './scripts/aliases.ts';

type TestOptions = TestProjectInlineConfiguration['test'];

function project(name: string, options: TestOptions = {}): TestProjectInlineConfiguration {
  return { extends: true, test: { name, include: [`tests/${name}/**/*.test.ts`], ...options } };
}

function inKeptWorkers(...setupFiles: string[]): TestOptions {
  return { isolate: false, setupFiles: ['tests/support/fresh-start.ts', ...setupFiles] };
}

const needsXvfb =
  process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

// Windows on one display compete for the keyboard focus and the clipboard.
const onOneDisplay: TestOptions = {
  globalSetup: 'tests/support/global-setup/app.ts',
  maxWorkers: 1,
  sequence: { groupOrder: 1 },
};
const onDisplaysOfTheirOwn: TestOptions = {
  globalSetup: ['tests/support/global-setup/app.ts', 'tests/support/global-setup/more-displays.ts'],
  setupFiles: 'tests/support/own-display.ts',
};

const everyday: TestUserConfig = {
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
  testTimeout: 120_000,
  sequence: { setupFiles: 'list' },
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
  reporters: ['default', './tests/support/summary-reporter.ts'],
  projects: [
    project('unit', inKeptWorkers()),
    project('gpu', {
      ...inKeptWorkers('tests/support/close-gpus.ts'),
      globalSetup: 'tests/support/global-setup/gpu.ts',
    }),
    project('cli', { globalSetup: 'tests/support/global-setup/cli.ts' }),
    project('app', {
      // A window runs on SwiftShader, so the commands that it is compared with must too.
      env: { LOZENGE_ADAPTER: process.env.LOZENGE_ADAPTER ?? 'software' },
      ...(needsXvfb ? onDisplaysOfTheirOwn : onOneDisplay),
    }),
  ],
};

/** What `npm test` leaves out. `--mode` chooses one. */
const occasional: Record<string, TestUserConfig> = {
  // These are slow and change the machine.
  install: {
    include: ['tests/install/*.test.ts'],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000, interval: 250 } },
    reporters: ['verbose', './tests/support/summary-reporter.ts'],
  },
  // The command line's main job and the handling of files, for Windows' Node under Wine.
  windows: {
    include: [
      'tests/windows/*.test.ts',
      'tests/cli/{batch,batch-faults,commands,processes,projects,replacing}.test.ts',
      'tests/unit/{atomic-write,batch,batch-existing,batch-memory}.test.ts',
      'tests/unit/app/{grants,launching,storage}.test.ts',
      'tests/unit/codecs/reading.test.ts',
      'tests/unit/projects/*.test.ts',
    ],
    globalSetup: 'tests/support/global-setup/cli.ts',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    reporters: ['default', './tests/support/summary-reporter.ts'],
  },
  // Benchmarks assert that results are right, and only print how long they took.
  bench: {
    include: ['tests/bench/*.bench.ts'],
    globalSetup: 'tests/support/global-setup/cli.ts',
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    hookTimeout: 3_600_000,
  },
  // A long run in the real window.
  soak: {
    include: ['tests/soak/*.soak.ts'],
    globalSetup: 'tests/support/global-setup/app.ts',
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
};

export default defineConfig(({ mode }) => ({
  cacheDir: '.cache/vitest',
  plugins: [svelte()],
  resolve: { alias: aliasesFor('shared', 'shaders', 'main', 'renderer') },
  // Vulkan reads the real environment, which a worker thread cannot change.
  test: { pool: 'forks', ...(occasional[mode] ?? everyday) },
}));
