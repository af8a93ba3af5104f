<script lang="ts">
  import { untrack } from 'svelte';
  import type { Workspace } from '../../editor/workspace.svelte';
  import Activities from '../../features/files/Activities.svelte';
  import Filmstrip from '../../features/folder/Filmstrip.svelte';
  import { folders } from '../../features/folder/folders.svelte';
  import Grid from '../../features/folder/Grid.svelte';
  import Loading from '../../features/folder/Loading.svelte';
  import KernelDock from '../../features/kernels/KernelDock.svelte';
  import SideBar from './SideBar.svelte';
  import DocumentTabs from './DocumentTabs.svelte';
  import EmptyState from './EmptyState.svelte';
  import StatusBar from './StatusBar.svelte';
  import Timeline from '../../features/timeline/Timeline.svelte';
  import OptionsBar from '../../features/tools/OptionsBar.svelte';
  import ToolBar from '../../features/tools/ToolBar.svelte';
  import { finishTyping } from '../../platform/keys';
  import ToastList from '../../ui/ToastList.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import Viewport from '../../features/viewport/Viewport.svelte';

  let { workspace }: { workspace: Workspace } = $props();

  const folder = $derived(folders.current);

  // As a keyed list, so that each component keeps one document for life, even while it is torn down.
  const shown = $derived(workspace.active ? [workspace.active] : []);

  // A file that arrives from outside can take the place of a document while a value is half typed.
  $effect.pre(() => {
    if (workspace.active) untrack(finishTyping);
  });

  $effect.pre(() => {
    toasts.front = workspace.active?.id;
  });
</script>

{#if workspace.active || folder}<DocumentTabs {workspace} />{/if}
{#if workspace.active || folder?.editing}
  <div class="editor">
    <div class="tools"><ToolBar /></div>
    {#each shown as open (open.id)}
      <main>
        <OptionsBar {open} />
        <Viewport {open} planner={workspace.planner} />
        {#if open.document.animation}<Timeline {open} />{/if}
        <KernelDock {workspace} {open} />
      </main>
      <div class="side"><SideBar {workspace} {open} /></div>
    {:else}
      <main>
        {#if folder?.editing}<Loading picture={folder.editing} />{/if}
      </main>
      <div class="side waiting"></div>
    {/each}
    {#if folder?.editing}
      <div class="strip"><Filmstrip {folder} picture={folder.editing} /></div>
    {/if}
  </div>
{:else if folder}
  {#key folder}<Grid {folder} />{/key}
{:else}
  <EmptyState />
{/if}
<StatusBar open={workspace.active} />
<ToastList><Activities /></ToastList>

<style>
  :global(#app) {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  /* Over the picture, clear of the panels. */
  :global(#app):has(.editor) {
    --toasts-middle: calc(50% - 120px);
  }
  :global(#app):has(.strip) {
    --toasts-bottom: 156px;
  }
  .editor {
    display: grid;
    flex: 1;
    grid-template:
      'tools main side' minmax(0, 1fr)
      'tools strip side' auto / auto minmax(0, 1fr) auto;
    min-height: 0;
  }
  .tools,
  .side {
    display: flex;
    min-height: 0;
  }
  .tools {
    grid-area: tools;
  }
  .side {
    grid-area: side;
  }
  .waiting {
    width: 312px;
    border-left: 1px solid var(--line);
  }
  .strip {
    grid-area: strip;
    min-width: 0;
  }
  main {
    display: flex;
    flex-direction: column;
    grid-area: main;
    min-width: 0;
  }
</style>
