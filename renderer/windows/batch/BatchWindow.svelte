<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import { CENTRE } from '@shared/base/geometry/stretch';
  import { matchesShortcut, shortcutsOf } from '@shared/commands/shortcuts';
  import { findCommand } from '@shared/commands/table';
  import { offerFileChoice } from '../../features/files/options/file-choice';
  import { grantDropped, isMac } from '../../platform/bridge';
  import { takesText } from '../../platform/keys';
  import Segmented from '../../ui/Segmented.svelte';
  import ToastList from '../../ui/ToastList.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Batch } from './batch.svelte';
  import BeforeAfter from './BeforeAfter.svelte';
  import FileList from './FileList.svelte';
  import NoFiles from './NoFiles.svelte';
  import Places from './Places.svelte';
  import RecipePanel from './RecipePanel.svelte';
  import RunBar from './RunBar.svelte';

  let { batch }: { batch: Batch } = $props();

  const ZOOMS = [
    { value: 'fit', label: 'Fit' },
    { value: 'whole', label: '100%' },
  ];
  let centre = $state.raw<Point>();

  offerFileChoice({
    choose: (label, extensions) => batch.recipe.choose(label, extensions),
    nameOf: (grant) => batch.recipe.nameOf(grant),
  });

  /** A text field has an undo of its own. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.defaultPrevented || batch.running || takesText(event.target)) return;
    if (document.querySelector('[aria-modal=true]')) return;
    for (const action of ['undo', 'redo'] as const) {
      const command = findCommand(`edit.${action}`);
      const shortcuts = command ? shortcutsOf(command, isMac) : [];
      if (!shortcuts.some((shortcut) => matchesShortcut(shortcut, event))) continue;
      event.preventDefault();
      batch.recipe.history[action]();
    }
  }

  function ondrop(event: DragEvent): void {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    grantDropped(dropped).then((files) => batch.takeDropped(files), toasts.report);
  }
</script>

<svelte:window
  {ondrop}
  {onkeydown}
  onpointerdowncapture={() => batch.recipe.history.endGesture()}
  onkeydowncapture={({ repeat }) => repeat || batch.recipe.history.endGesture()}
  onchangecapture={() => batch.recipe.history.endGesture()}
  ondragover={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
/>

<div class="window">
  <aside class="places" inert={batch.running}><Places {batch} /></aside>
  <main>
    {#if batch.selected}
      {#key batch.selected.input}
        <BeforeAfter {batch} file={batch.selected} bind:centre />
      {/key}
      <FileList {batch}>
        {#snippet actions()}
          <span class="zoom">
            <Segmented
              label="Zoom"
              value={centre ? 'whole' : 'fit'}
              options={ZOOMS}
              onchange={(zoom) => (centre = zoom === 'fit' ? undefined : CENTRE)}
            />
          </span>
        {/snippet}
      </FileList>
    {:else}
      <NoFiles {batch} />
    {/if}
  </main>
  <aside class="recipe" inert={batch.running}><RecipePanel recipe={batch.recipe} /></aside>
  <RunBar {batch} />
  <ToastList />
</div>

<style>
  .window {
    --toasts-bottom: 64px;
    display: grid;
    grid-template: minmax(0, 1fr) auto / 256px minmax(0, 1fr) 312px;
    height: 100%;
  }
  aside {
    overflow-y: auto;
  }
  aside[inert] > :global(*) {
    opacity: 0.55;
  }
  .places {
    border-right: 1px solid var(--line);
  }
  .recipe {
    border-left: 1px solid var(--line);
  }
  .zoom {
    display: flex;
    flex: none;
    width: 88px;
  }
  main {
    display: flex;
    flex-direction: column;
    min-height: 0;
    background: var(--surface-sunken);
  }
</style>
