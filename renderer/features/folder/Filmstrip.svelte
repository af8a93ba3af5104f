<script lang="ts">
  import LayoutGrid from '@lucide/svelte/icons/layout-grid';
  import PanelBottom from '@lucide/svelte/icons/panel-bottom';
  import CommandButton from '../../ui/CommandButton.svelte';
  import { folderLayout } from './folder-layout.svelte';
  import type { Folder } from './folder.svelte';
  import type { Picture } from './picture.svelte';
  import PictureActions from './PictureActions.svelte';
  import PictureList from './PictureList.svelte';
  import Rating from './Rating.svelte';

  let { folder, picture }: { folder: Folder; picture: Picture } = $props();

  const { shown } = $derived(folder);
  const figure = (count: number): string => count.toLocaleString('en');
</script>

<section aria-label="Folder">
  <header>
    <CommandButton command="folder.grid" icon={LayoutGrid} />
    <CommandButton command="folder.filmstrip" icon={PanelBottom} />
    <span class="name truncate">{picture.fileName}</span>
    <span class="place muted figures">
      {figure(shown.indexOf(picture) + 1)} of {figure(shown.length)}
    </span>
    <Rating {folder} />
    <PictureActions {folder} />
  </header>
  {#if folderLayout.filmstrip}<PictureList {folder} strip />{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    border-top: 1px solid var(--line);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: 30px;
    padding: 0 var(--space-1) 0 var(--space-2);
  }
  .name {
    margin-left: var(--space-1);
  }
  .place {
    flex: none;
    margin: 0 var(--space-2) 0 var(--space-1);
  }
</style>
