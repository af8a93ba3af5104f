import Contrast from '@lucide/svelte/icons/contrast';
import Folder from '@lucide/svelte/icons/folder';
import Type from '@lucide/svelte/icons/type';
import type { Layer } from '@shared/document/layer';
import type { Icon } from '../../ui/types';

/** What stands for a kind of layer in the panel. The others show a thumbnail. */
export const KIND_ICONS: Partial<Record<Layer['kind'], Icon>> = {
  group: Folder,
  adjustment: Contrast,
  text: Type,
};
