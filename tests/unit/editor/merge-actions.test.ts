import { mergeLayers } from '@renderer/features/layers/merge-actions';
import { Workspace } from '@renderer/editor/workspace.svelte';
import { host } from '@renderer/platform/bridge';
import { createLayer } from '@shared/document/create';
import { mergingDown, rasterising } from '@shared/editing/merging';
import { expect, test, vi } from 'vitest';
import { imageNamed } from '../../support/documents';

vi.mock('@renderer/platform/bridge', () => ({ host: { request: vi.fn() } }));

const photo = imageNamed('photo.jpg', 1);

function openWithSecondLayer(offset) {
  const workspace = new Workspace({ image: async () => photo.description });
  workspace.useEngine({});
  const open = workspace.openImage(photo);
  const layer = { ...createLayer(photo), offset };
  open.edit('Add', (document) => ({ ...document, layers: [...document.layers, layer] }));
  return { open, layer };
}

test('a layer that goes while its merge waits for a plan is not sent to be drawn', async () => {
  const { open, layer } = openWithSecondLayer({ x: 0, y: 0 });
  const merging = mergeLayers(open, 'Rasterise Layer', rasterising(layer));
  open.undo();
  await expect(merging).rejects.toThrow('The layers changed while they were being merged');
  expect(host.request).not.toHaveBeenCalled();
});

test('layers too far apart to be one picture are refused with the limit', async () => {
  const { open, layer } = openWithSecondLayer({ x: 300_000, y: 0 });
  await expect(mergeLayers(open, 'Merge Down', mergingDown(open.document, layer))).rejects.toThrow(
    /^The merged layer would be 300040 × \d+ pixels/,
  );
});
