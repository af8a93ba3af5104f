import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batch, filesIn, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { boxLayer, writeTemplate } from '../support/templates';
import { writeFileSync } from 'node:fs';

test('a template among the pictures is none of them, and a changed one redoes the outputs', async () => {
  const root = temporaryFolder();
  const photos = join(root, 'photos');
  await writePictures(photos, ['a.png', 'b.png']);
  const design = (color) =>
    writeTemplate(
      async (picture) => ({
        canvas: { x: 0, y: 0, width: 30, height: 20 },
        layers: [await picture(join(photos, 'a.png')), boxLayer(color, 0, 0, 4, 4)],
      }),
      join(photos, 'card.lozenge'),
    );
  const outputs = [{ name: '{name}-{width}' }];
  writeFileSync(
    join(photos, 'cards.json'),
    JSON.stringify({ version: 1, template: 'card.lozenge', outputs }),
  );
  const run = (...flags) =>
    batch(root, 'photos', '-o', 'out', '--recipe', 'photos/cards.json', ...flags);

  await design('red');
  expect(await run('--shard', '2/2')).toMatchObject({ done: 1, failed: 0 });
  expect(await run()).toMatchObject({ done: 1, skipped: 1 });
  await design('blue');
  expect(await run()).toMatchObject({ done: 2, skipped: 0 });
  expect(filesIn(join(root, 'out'))).toEqual(['a-30.png', 'b-30.png']);
  expect(await run('--template', 'photos/a.png')).toMatchObject({
    error: expect.stringContaining('a.png'),
    files: [],
  });
});
