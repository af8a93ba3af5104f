import { basename } from 'node:path';
import { openInput, planInput } from '@main/jobs/open/input';
import { planDocument } from '@shared/planning/layers/plan-document';
import { expect, test } from 'vitest';
import { shared, sharedIn } from '../support/codecs';
import { engine } from '../support/gpu';
import { meanError } from '../support/psd';

async function errorOf(path) {
  const input = await openInput(path);
  try {
    const planner = input.plannerFor(engine);
    const layers = await engine.read((await planDocument(planner, input.document)).at(0));
    return meanError(layers, await engine.read((await planInput(planner, input)).at(0)));
  } finally {
    await input.close();
  }
}

// It is too slow for every run.
test.skipIf(!process.env.LOZENGE_TEST_PSD_SHARE)(
  'nine in ten Photoshop files look like their merged pictures',
  async () => {
    const names = sharedIn('psd-features').filter((name) => /\.ps[db]$/.test(name));
    const misses = [];
    for (const name of names) {
      const error = await errorOf(shared(name));
      if (!(error < 1)) misses.push(`${basename(name)} ${error.toFixed(2)}`);
    }
    console.log(
      [`${names.length - misses.length} of ${names.length} match.`, ...misses].join('\n'),
    );
    expect(misses.length).toBeLessThan(names.length / 10);
  },
  900_000,
);
