import { basename, join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { writeProject } from '@main/storage/project/write-project';
import { createLayer, layerDefaults } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { packHistory } from '@shared/files/project/packed-history';
import { SRGB } from '@shared/pixels/color/color-space';
import { temporaryFolder } from './paths';

export function boxLayer(fill, x, y, width, height, more = {}) {
  const look = { shape: 'rectangle', fill, stroke: 'transparent', strokeWidth: 0, radius: 0 };
  const extent = { x: width, y: height };
  return { ...layerDefaults(fill, { x, y }), kind: 'shape', ...look, extent, ...more };
}

export function textLayer(text, x, y, more = {}) {
  const lettering = { text, font: 'sans-serif', size: 12, bold: true, italic: false };
  const look = { align: 'left', color: 'black', outline: 0, outlineColor: 'black' };
  return { ...layerDefaults(text, { x, y }), kind: 'text', ...lettering, ...look, ...more };
}

/** `build` is given a function that makes a layer of a file, and gives the document's own fields. */
export async function writeTemplate(build, path = join(temporaryFolder(), 'design.lozenge')) {
  const [store, assets] = [new AssetStore(temporaryFolder()), {}];
  const picture = async (file, x = 0, y = 0, more = {}) => {
    const [name, reference] = [basename(file), await store.addFile(file)];
    assets[reference] = { name };
    return { ...createLayer({ name, reference }, { x, y }), ...more };
  };
  const document = { depth: 'u8', space: SRGB, ...(await build(picture, store)), assets };
  const history = packHistory(startHistory(document));
  await writeProject(path, { history, store, overwrite: true });
  return path;
}
