import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { app, shell, type BrowserWindow } from 'electron';
import { problemOf, type Problem } from '@shared/base/errors';
import { createStep } from '@shared/document/step-edits';
import { isKernelStep } from '@shared/document/kernel-step';
import type { UsedKernel } from '@shared/files/project/kernels';
import { mapReferences, recipeOf, referencesOf } from '@shared/files/recipe/recipe';
import type { Preset, PRESET_REQUESTS } from '@shared/protocol/presets';
import type { Handlers } from '@shared/protocol/responder';
import { readRecipeFile } from '../../jobs/recipe-file';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { recipesFolder } from '../../system/runtime/locations';
import { asFileName } from '../batch/stack-files';
import { ask } from '../dialogs';
import { askAboutKernels } from '../kernel-consent';
import type { Services } from '../services';

type Contents = Pick<Preset, 'operations' | 'assets'>;

function kernelsIn({ operations, assets }: Contents): UsedKernel[] {
  return operations
    .map(createStep)
    .filter(isKernelStep)
    .map(({ values }) => String(values.file))
    .map((reference) => ({ reference, name: assets[reference]?.name ?? '', enabled: true }));
}

async function recipesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) =>
    /^[^.].*\.json$/.test(name),
  );
  return names.sort(new Intl.Collator().compare).map((name) => join(folder, name));
}

export function presetHandlers(
  { assets, grants, batch }: Services,
  window: BrowserWindow,
): Handlers<typeof PRESET_REQUESTS> {
  const ownFolder = join(app.getPath('userData'), 'presets');
  const trusted = new TrustedKernels(app.getPath('userData'));

  async function load(path: string): Promise<Preset> {
    const recipe = await readRecipeFile(path);
    const [references, names] = [new Map<string, string>(), {} as Preset['assets']];
    const stack = recipeOf(recipe.operations);
    for (const file of referencesOf(stack)) {
      const reference = await assets.addFile(file);
      references.set(file, reference);
      names[reference] = { name: basename(file) };
    }
    const { operations } = mapReferences(stack, (file) => references.get(file) ?? file);
    const contents = { operations: [...operations], assets: names };
    const own = dirname(path) === ownFolder;
    return {
      ...contents,
      own,
      grant: grants.grant(path).grant,
      name: recipe.name ?? parse(path).name,
      description: recipe.description,
      trusted: !own || trusted.strangers(kernelsIn(contents)).length === 0,
    };
  }

  function ownPath(grant: string): string {
    const path = grants.pathOf(grant);
    if (dirname(path) !== ownFolder) throw new Error('This is not one of the user’s presets.');
    return path;
  }

  return {
    async 'presets.list'() {
      const [presets, problems]: [Preset[], Problem[]] = [[], []];
      for (const folder of [ownFolder, join(recipesFolder, 'presets')]) {
        for (const path of await recipesIn(folder)) {
          await load(path).then(
            (preset) => presets.push(preset),
            (error: unknown) => problems.push(problemOf(error)),
          );
        }
      }
      return { presets, problems };
    },

    async 'presets.save'({ name, ...contents }) {
      const path = join(ownFolder, `${asFileName(name)}.json`);
      const question = {
        message: `Replace the preset “${parse(path).name}”?`,
        detail: 'Pictures that were given it stay as they are.',
        buttons: ['Replace', 'Cancel'],
      };
      if (existsSync(path) && (await ask(window, question)) !== 0) return false;
      await mkdir(ownFolder, { recursive: true });
      await batch.saveStack({ ...recipeOf(contents.operations), name }, contents.assets, path);
      await trusted.add(kernelsIn(contents));
      return true;
    },

    async 'presets.allow'(grant) {
      const path = ownPath(grant);
      return (await askAboutKernels(window, path, kernelsIn(await load(path))))?.length === 0;
    },

    'presets.remove': (grant) => shell.trashItem(ownPath(grant)),

    async 'presets.showFolder'() {
      await mkdir(ownFolder, { recursive: true });
      await shell.openPath(ownFolder);
    },
  };
}
