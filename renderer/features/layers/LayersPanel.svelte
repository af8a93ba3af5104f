<script lang="ts">
  import Contrast from '@lucide/svelte/icons/contrast';
  import Copy from '@lucide/svelte/icons/copy';
  import CornerLeftDown from '@lucide/svelte/icons/corner-left-down';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import Lock from '@lucide/svelte/icons/lock';
  import SquareDot from '@lucide/svelte/icons/square-dot';
  import SquarePlus from '@lucide/svelte/icons/square-plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { adjustmentCommandId, ADJUSTMENTS } from '@shared/commands/table';
  import { ancestorsOf } from '@shared/document/layer-tree';
  import { untrack } from 'svelte';
  import CommandButton from '../../ui/CommandButton.svelte';
  import { addImageLayers } from './layer-actions';
  import { grantDropped } from '../../platform/bridge';
  import { runCommand } from '../../platform/commands.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { layout } from '../../editor/layout.svelte';
  import type { PanelProps } from '../../editor/panel';
  import { importImage } from '../importing/import-images';
  import PanelFooter from '../../ui/PanelFooter.svelte';
  import LayerMenu from './LayerMenu.svelte';
  import LayerRow from './LayerRow.svelte';
  import LayerSettings from './LayerSettings.svelte';
  import { rowsOf } from './rows';

  const ADJUSTMENT_ITEMS = ADJUSTMENTS.map(({ name, title }) => ({
    label: title,
    run: () => runCommand(adjustmentCommandId(name)),
  }));

  let { workspace, open }: PanelProps = $props();

  const rows = $derived(rowsOf(open.document.layers, layout.collapsed));

  // A layer can be selected on the canvas, or moved, while its group is closed.
  $effect(() => {
    const groups = ancestorsOf(open.document, open.layer.id);
    untrack(() => groups.forEach(({ id }) => layout.collapsed.delete(id)));
  });

  /** Files that are dropped here become layers. Anywhere else, they open in tabs. */
  function ondrop(event: DragEvent): void {
    event.preventDefault();
    grantDropped([...(event.dataTransfer?.files ?? [])])
      .then((files) => Promise.all(files.map((file) => importImage(file))))
      .then((images) => addImageLayers(open, images))
      .catch(toasts.report);
  }
</script>

<LayerMenu>
  {#snippet target(props)}
    <ol {...props} aria-label="Layers" {ondrop}>
      {#each rows as row (row.layer.id)}
        <LayerRow {open} {row} {rows} engine={workspace.engine} />
      {/each}
    </ol>
  {/snippet}
</LayerMenu>
<LayerSettings {open} />
<PanelFooter>
  <CommandButton
    command="layer.toggleLocked"
    label="Lock Layer"
    icon={Lock}
    pressed={open.layer.locked}
  />
  <CommandButton command="layer.toggleClipped" icon={CornerLeftDown} pressed={open.layer.clipped} />
  <CommandButton command="mask.add" icon={SquareDot} />
  <span></span>
  <Menu items={ADJUSTMENT_ITEMS}>
    {#snippet trigger(props)}<IconButton
        {...props}
        icon={Contrast}
        label="New Adjustment Layer"
      />{/snippet}
  </Menu>
  <CommandButton command="layer.group" icon={FolderPlus} />
  <CommandButton command="layer.new" icon={SquarePlus} />
  <CommandButton command="layer.addFromFile" icon={ImagePlus} />
  <CommandButton command="layer.duplicate" icon={Copy} />
  <CommandButton command="layer.delete" icon={Trash} />
</PanelFooter>

<style>
  ol {
    flex: auto;
    min-height: 0;
    padding: var(--space-1);
    overflow-y: auto;
  }
  span {
    flex: 1;
  }
</style>
