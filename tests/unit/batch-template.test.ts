import { existsSync, readFileSync } from 'node:fs';
import { BatchRun } from '@main/batch/run';
import { withContents } from '@main/batch/staging';
import { withGivenOptions } from '@main/jobs/given-recipe';
import { recipeOf } from '@shared/files/recipe/recipe';
import { expect, test } from 'vitest';
import { put, quickPlace } from '../support/quick-batch';
import { boxLayer, writeTemplate } from '../support/templates';

test('a run goes on with the template that its record names', async () => {
  const { at } = quickPlace({ 'in/a.png': 'a' });
  const design = (color) =>
    writeTemplate(
      async (picture) => ({
        canvas: { x: 0, y: 0, width: 8, height: 8 },
        layers: [await picture(at('in/a.png')), boxLayer(color, 0, 0, 4, 4)],
      }),
      at('card.lozenge'),
    );
  const first = readFileSync(await design('red'));
  let seen;
  const pool = {
    async run(_name, { read, outputs: [{ stagedPath }] }) {
      await design('blue');
      seen = { path: read.template, bytes: readFileSync(read.template) };
      put(stagedPath, 'card');
      return { files: [await withContents([stagedPath])], notices: [] };
    },
    close: async () => undefined,
  };
  const recipe = { ...recipeOf([]), read: { template: at('card.lozenge') } };
  const job = { paths: [at('in')], destination: at('out'), include: [], exclude: [], recipe };
  expect(await new BatchRun({ ...job, ifExists: 'auto' }, pool).run()).toMatchObject({ done: 1 });
  expect([seen.bytes.equals(first), existsSync(seen.path)]).toEqual([true, false]);
});

test('a fit is refused without a template', async () => {
  const given = withGivenOptions(recipeOf([]), { templateFit: 'fill' }, String);
  await expect(given).rejects.toThrow('templateFit needs template.');
});
