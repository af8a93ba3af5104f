import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { projectRoot } from '../../support/paths';

const linter = new ESLint({
  cwd: projectRoot,
  overrideConfig: typescript.configs.disableTypeChecked,
});

test.each([
  ['shared/engine/a.ts', 'node:fs', false],
  ['shared/engine/a.ts', 'fs/promises', false],
  ['shared/engine/a.ts', '../../main/gpu', false],
  ['shared/engine/a.ts', '@renderer/a', false],
  ['shared/planning/a.ts', '../document/a', true],
  ['renderer/ui/a.ts', 'electron', false],
  ['renderer/ui/a.ts', '../../main/gpu', false],
  ['renderer/ui/a.ts', '@shared/engine', true],
  ['main/cli/a.ts', 'electron', false],
  ['main/cli/a.ts', '../../renderer/a', false],
  ['main/app/a.ts', 'sharp', false],
  ['main/app/a.ts', 'electron', true],
])('%s may import %s: %s', async (filePath, imported, allowed) => {
  const [{ messages }] = await linter.lintText(`import '${imported}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['no-restricted-imports']);
});

async function brokenRules(filePath, code) {
  const text = filePath.endsWith('.svelte') ? `<script lang="ts">${code}</script>` : code;
  const [{ messages }] = await linter.lintText(`${text}\n`, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['shared/engine/a.ts', '../document/a', false],
  ['shared/engine/a.ts', '@shared/document/a', false],
  ['shared/document/kinds/a.ts', '../../planning/planner', false],
  ['shared/document/kinds/a.ts', '../layer-base', true],
  ['shared/document/kinds/a.ts', '../layer', false],
  ['shared/document/step.ts', './kinds', false],
  ['shared/document/a.ts', './kinds', true],
  ['shared/document/a.ts', './b', true],
  ['shared/files/formats/a.ts', '../output/a', false],
  ['shared/files/output/a.ts', '../formats/a', true],
  ['shared/base/a.ts', './geometry/a', true],
  ['shared/base/geometry/a.ts', '../strings/a', false],
  ['shared/base/geometry/a.ts', '../a', false],
  ['shared/view/a.ts', '../unlisted/a', false],
  ['shared/unlisted/a.ts', 'zod', false],
  ['shared/imaging/unlisted/a.ts', 'zod', false],
  ['shared/a.ts', 'zod', false],
  ['main/formats/ora/a.ts', '../../jobs/write', false],
  ['main/library/a.ts', '../batch/a', true],
  ['renderer/editor/a.svelte.ts', '../features/layers/a', false],
  ['renderer/ui/A.svelte', '../editor/a', false],
  ['renderer/ui/A.svelte', '../platform/a', true],
  ['renderer/features/tools/paint/A.svelte', '../toolbox.svelte', false],
  ['renderer/features/tools/paint/A.svelte', '../baking.svelte', true],
])('the order lets %s import %s: %s', async (filePath, imported, allowed) => {
  expect(await brokenRules(filePath, `import '${imported}';`)).toEqual(
    allowed ? [] : ['lozenge/import-order'],
  );
});

test.each([
  "import type { A } from 'PATH'; export type B = A;",
  "export type B = import('PATH').A;",
  "export { a } from 'PATH';",
  "export * from 'PATH';",
  "await import('PATH');",
])('%s is held to the same rules', async (form) => {
  const broken = (path) => brokenRules('shared/engine/a.ts', form.replace('PATH', path));
  expect(await broken('../pixels/a')).toEqual([]);
  expect(await broken('../document/a')).toEqual(['lozenge/import-order']);
  expect(await broken('../../main/a')).toEqual([expect.stringMatching(/^no-restricted-/)]);
});
