<script lang="ts">
  import Images from '@lucide/svelte/icons/images';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import CommandButton from '../../ui/CommandButton.svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import type { Workspace } from '../../editor/workspace.svelte';
  import { Folder } from '../../features/folder/folder.svelte';
  import { folders } from '../../features/folder/folders.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { runCommand } from '../../platform/commands.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { followSelection, indexAfterKey } from '../../ui/list-keys';

  let { workspace }: { workspace: Workspace } = $props();

  const folder = $derived(folders.current);

  /** It comes to the front first, so that a question about saving is about what is seen. */
  async function close(open: OpenDocument): Promise<void> {
    const previous = workspace.active;
    workspace.activate(open);
    await runCommand('file.close');
    if (!previous || workspace.documents.includes(previous)) workspace.activate(previous);
  }

  function onkeydown(event: KeyboardEvent, index: number): void {
    const all = [...(folder ? [folder] : []), ...workspace.tabs];
    const next = all[indexAfterKey(event, index + Number(!!folder), all.length) ?? -1];
    if (next instanceof Folder) next.show();
    else if (next) workspace.activate(next);
  }

  const closeFolder = (): void => void folders.close(workspace).catch(toasts.report);
</script>

<nav>
  <div role="tablist" aria-label="Documents">
    {#if folder}
      {const active = $derived(folder.inFront)}
      <div class={['tab', { active }]}>
        <button
          type="button"
          role="tab"
          title={folder.place.path}
          aria-selected={active}
          tabindex={active ? 0 : -1}
          onclick={() => folder.show(active ? 'grid' : undefined)}
          onauxclick={({ button }) => button === 1 && closeFolder()}
          onkeydown={(event) => onkeydown(event, -1)}
          {@attach active && followSelection}
        >
          <Images /><span class="truncate">{folder.place.name}</span>
        </button>
        <IconButton
          aria-hidden="true"
          icon={X}
          label="Close {folder.place.name}"
          tabindex={-1}
          onclick={closeFolder}
        />
      </div>
    {/if}
    {#each workspace.tabs as open, index (open.id)}
      {const active = $derived(open === workspace.active)}
      <div class={['tab', { active }]}>
        <button
          type="button"
          role="tab"
          title={open.name}
          aria-selected={active}
          tabindex={active ? 0 : -1}
          onclick={() => workspace.activate(open)}
          onauxclick={({ button }) => button === 1 && close(open)}
          onkeydown={(event) => onkeydown(event, index)}
          {@attach active && followSelection}
        >
          <span class="truncate">{open.name}</span>
          {#if open.modified}<span class="dot" role="img" aria-label="Unsaved"></span>{/if}
        </button>
        <!-- For the pointer. A list of tabs may hold only tabs, and the keyboard has File > Close. -->
        <IconButton
          aria-hidden="true"
          icon={X}
          label="Close {open.name}"
          tabindex={-1}
          onclick={() => close(open)}
        />
      </div>
    {/each}
  </div>
  <CommandButton command="file.open" icon={Plus} />
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--space-6);
    padding-right: var(--space-1);
    background: var(--surface-sunken);
    box-shadow: inset 0 -1px var(--line);
  }
  [role='tablist'] {
    display: flex;
    height: 100%;
    overflow-x: auto;
    scrollbar-width: none;
  }
  .tab {
    display: flex;
    align-items: center;
    min-width: 128px;
    max-width: 220px;
    padding-right: var(--space-1);
    border-right: 1px solid var(--line);
    color: var(--text-muted);
  }
  .tab:hover {
    color: var(--text);
  }
  .tab :global(.lucide) {
    width: 13px;
  }
  .active {
    background: var(--surface);
    color: var(--text);
  }
  [role='tab'] {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    height: 100%;
    padding: 0 var(--space-1) 0 var(--space-3);
  }
  .dot {
    flex: none;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent-text);
  }
</style>
