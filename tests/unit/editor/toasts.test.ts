import { toasts } from '@renderer/ui/toasts.svelte';
import { expect, test } from 'vitest';

test('a list of losses shows only with its document, however many others there are', () => {
  toasts.shown.forEach((toast) => toasts.dismiss(toast));
  const documents = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const id of documents)
    toasts.listLosses('Opened.', [{ code: 'layers-changed', message: 'Lost.' }], id);
  for (const id of documents) {
    toasts.front = id;
    expect(toasts.shown.map(({ about }) => about)).toEqual([id]);
    toasts.dismissAbout(id);
    expect(toasts.shown).toEqual([]);
  }
  toasts.front = undefined;
});
