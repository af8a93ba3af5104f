<script lang="ts">
  import { untrack } from 'svelte';
  import type { Workspace } from '../../editor/workspace.svelte';
  import Activities from '../../features/files/Activities.svelte';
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
  import Viewport from '../../features/viewport/Viewport.svelte';

  let { workspace }: { workspace: Workspace } = $props();

  // As a keyed list, so that each component keeps one document for life, even while it is torn down.
  const shown = $derived(workspace.active ? [workspace.active] : []);

  // A file that arrives from outside can take the place of a document while a value is half typed.
  $effect.pre(() => {
    if (workspace.active) untrack(finishTyping);
  });
</script>

{#if workspace.active}<DocumentTabs {workspace} />{/if}
{#each shown as open (open.id)}
  <div class="editor">
    <ToolBar />
    <main>
      <OptionsBar {open} />
      <Viewport {open} planner={workspace.planner} />
      {#if open.document.animation}<Timeline {open} />{/if}
      <KernelDock {workspace} {open} />
    </main>
    <SideBar {workspace} {open} />
  </div>
{:else}
  <EmptyState />
{/each}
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
  .editor {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
</style>
