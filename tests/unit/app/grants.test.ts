import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { askToReplace } from '@main/app/handlers/replacing';
import { Grants, stampOf } from '@main/app/security/grants';
import { dialog } from 'electron';
import { beforeEach, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';

vi.mock('electron', () => ({ dialog: { showMessageBox: vi.fn() } }));

const path = join(temporaryFolder(), 'photo.jpg');
let grants, grant;

beforeEach(async () => {
  writeFileSync(path, 'opened');
  grants = new Grants();
  grant = grants.grant(path).grant;
  grants.noteOpened(grant, await stampOf(path));
});

/** What pressing Enter leads to, and what was said. */
async function onEnter({ own = true, losses = [] } = {}) {
  let detail;
  dialog.showMessageBox.mockImplementation(async (_, question) => {
    detail = question.detail;
    return { response: question.defaultId };
  });
  const outcome = await askToReplace({}, grants, { grant, own, losses });
  return [outcome ?? 'replaced', detail];
}

test('the first save asks, and later ones do not', async () => {
  expect(await grants.isUnchanged(grant)).toBe(true);
  expect(await onEnter()).toEqual(['replaced', expect.stringContaining('file that you opened')]);
  await grants.noteWritten(grant);
  expect(await onEnter()).toEqual(['replaced', undefined]);
});

test('Enter never replaces a file that would lose something', async () => {
  await grants.allowWriting(grant);
  expect(await onEnter({ losses: ['Its video.'] })).toEqual(['elsewhere', 'Its video.']);
});

test('a change by another program is named at the first save, even after the Save dialog', async () => {
  writeFileSync(path, 'changed elsewhere');
  const warned = ['elsewhere', expect.stringContaining('Another program')];
  expect(await grants.isUnchanged(grant)).toBe(false);
  expect(await onEnter()).toEqual(warned);
  await grants.allowWriting(grant);
  expect(await onEnter()).toEqual(warned);
  expect(await onEnter({ own: false })).toEqual(['replaced', undefined]);
});

test('a file that has gone is written without a question', async () => {
  rmSync(path);
  expect(await grants.isUnchanged(grant)).toBe(false);
  expect(await onEnter()).toEqual(['replaced', undefined]);
});
