import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { projectRoot } from '../../main/system/runtime/locations';

export const iconDrawing = join(projectRoot, 'packaging', 'icon.svg');

/** Writes the icon as a square PNG. */
export async function renderIcon(file: string, side: number): Promise<void> {
  const { default: sharp } = await import('sharp');
  await mkdir(dirname(file), { recursive: true });
  await sharp(iconDrawing).resize(side).toFile(file);
}
