import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Processing } from '@main/app/processing';
import { createScratchFile } from '@main/formats/common/bytes/scratch';
import { Settings } from '@main/storage/settings';
import { scratchFault } from '@main/system/disk/scratch-folder';
import { chosenBudget } from '@main/system/runtime/gpu-memory';
import { defaultFields, defaultsForRecipe } from '@shared/files/output/export-defaults';
import { setUpFromDefaults } from '@shared/files/output/export-defaults';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';

test('a bad preference costs no other', () => {
  const path = join(temporaryFolder(), 'settings.json');
  const exportDefaults = { format: 'webp', quality: 400, metadata: 'keep' };
  const stored = { adapter: 'abacus', gpuMegabytes: 512, scratchFolder: 7, exportDefaults };
  writeFileSync(path, JSON.stringify(stored));
  const { values } = new Settings(path, expect.unreachable);
  expect(values).toMatchObject({ adapter: undefined, gpuMegabytes: 512, scratchFolder: undefined });
  expect(values.exportDefaults).toEqual({ format: 'webp' });
});

test('a flag or a variable overrules a preference, which then needs no restart', () => {
  const chosen = { adapter: 'low-power', gpuMegabytes: 512, scratchFolder: '/big' };
  const plain = new Processing(chosen, undefined, { PATH: 'bin', LOZENGE_ADAPTER: '' });
  expect(plain.env).toMatchObject({ PATH: 'bin', LOZENGE_SCRATCH: '/big' });
  expect([plain.adapter, chosenBudget(plain.env), plain.overridden]).toEqual([
    'low-power',
    2 ** 29,
    [],
  ]);
  expect(plain.differsFrom(chosen)).toBe(false);
  for (const name of Object.keys(chosen))
    expect(plain.differsFrom({ ...chosen, [name]: undefined })).toBe(true);

  const told = new Processing(chosen, 'nvidia', {
    LOZENGE_ADAPTER: 'amd',
    LOZENGE_GPU_MEGABYTES: '1',
  });
  expect([told.adapter, chosenBudget(told.env)]).toEqual(['nvidia', 2 ** 26]);
  expect(told.overridden).toEqual(['adapter', 'gpuMegabytes']);
  expect(told.differsFrom({ scratchFolder: '/big' })).toBe(false);
});

test('the system’s folder stands in for a scratch folder that has gone, or cannot be written', async () => {
  const chosen = temporaryFolder();
  vi.stubEnv('LOZENGE_SCRATCH', chosen);
  onTestFinished(() => void vi.unstubAllEnvs());
  async function outcome() {
    const file = await createScratchFile();
    await file.close();
    return [dirname(file.path), await scratchFault(chosen)];
  }
  expect(await outcome()).toEqual([chosen, undefined]);
  expect(readdirSync(chosen)).toEqual([]);
  rmSync(chosen, { recursive: true });
  expect(await outcome()).toEqual([tmpdir(), 'missing']);
  writeFileSync(chosen, 'Not even root can write in a file.');
  expect(await outcome()).toEqual([tmpdir(), expect.any(String)]);
});

describe('export defaults', () => {
  const jpeg = { format: 'jpeg', depth: 8, hasAlpha: false, encoding: { quality: 97 } };
  const photo = { width: 4, height: 3, opaque: true, frames: 1, unedited: false, info: jpeg };
  const options = (...given) => setUpFromDefaults(...given).options;

  test('hold in the source’s own format, until the dialog says otherwise', () => {
    expect(options(photo, { quality: 60 }, {})).toMatchObject({ format: 'jpeg', quality: 60 });
    expect(options(photo, { quality: 60 }, { quality: 70 }).quality).toBe(70);
    expect(options(photo, { quality: undefined }, {})).not.toHaveProperty('quality');
    expect(options({ ...photo, unedited: true }, { quality: 60 }, {})).not.toHaveProperty(
      'quality',
    );
  });

  test('cost no picture its transparency', () => {
    const logo = { ...photo, opaque: false, info: { ...jpeg, format: 'png', hasAlpha: true } };
    expect(options(logo, { format: 'jpeg' }, {}).format).toBe('png');
    expect(options({ ...logo, opaque: true }, { format: 'jpeg' }, {}).format).toBe('jpeg');
  });

  test('have the fields of their format, and cannot keep every location', () => {
    const fields = (values) =>
      Object.fromEntries(defaultFields(values).map(({ name, option }) => [name, option]));
    expect(Object.keys(fields({ format: 'webp' }))).toEqual(
      expect.arrayContaining(['lossless', 'quality']),
    );
    expect(fields({ format: 'gif', quality: undefined })).not.toHaveProperty('quality');
    expect(fields({ format: 'gif' })).not.toHaveProperty('fps');
    expect(fields({}).metadata.choices).not.toContain('keep');
  });

  test('give a recipe only what its format takes', () => {
    const defaults = { quality: 60, palette: true, metadata: 'strip' };
    expect(defaultsForRecipe({ ...defaults, format: 'jpeg' })).toEqual({
      format: 'jpg',
      quality: 60,
      metadata: 'strip',
    });
    expect(defaultsForRecipe({ format: undefined, quality: undefined })).toStrictEqual({});
  });
});
