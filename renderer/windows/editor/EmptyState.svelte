<script lang="ts">
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Folders from '@lucide/svelte/icons/folders';
  import Image from '@lucide/svelte/icons/image';
  import Images from '@lucide/svelte/icons/images';
  import type { CommandId } from '@shared/commands/table';
  import { runCommand, shortcutText } from '../../platform/commands.svelte';
  import { gpu } from '../../platform/gpu.svelte';
  import Notice from '../../ui/Notice.svelte';
  import type { Icon } from '../../ui/types';

  interface Start {
    readonly command: CommandId;
    readonly icon: Icon;
    readonly title: string;
    readonly detail: string;
  }

  const STARTS: readonly Start[] = [
    {
      command: 'file.open',
      icon: FolderOpen,
      title: 'Open a picture…',
      detail: 'Or drop one anywhere in this window',
    },
    {
      command: 'file.openFolder',
      icon: Images,
      title: 'Open a folder…',
      detail: 'Rate, edit and export a shoot',
    },
    {
      command: 'file.new',
      icon: FilePlus,
      title: 'Start a new picture…',
      detail: 'A blank canvas of any size',
    },
    {
      command: 'file.openSample',
      icon: Image,
      title: 'Try the sample picture',
      detail: 'Something to experiment on',
    },
    {
      command: 'batch.processFolder',
      icon: Folders,
      title: 'Process a folder…',
      detail: 'The same edits on every picture in it',
    },
  ];
</script>

<main>
  <svg viewBox="0 0 48 48" aria-hidden="true">
    <path d="M24 1 42 24 24 47 6 24Z" />
    <path class="facet" d="M24 1 42 24H24ZM24 47 6 24H24Z" />
  </svg>
  <h1>Lozenge</h1>
  <p class="muted">Edit one picture or a whole folder, and change your mind at any step.</p>
  <div class="starts">
    {#if gpu.state.status === 'failed'}<Notice kind="error">{gpu.state.reason}</Notice>{/if}
    {#each STARTS as { command, icon: Glyph, title, detail } (title)}
      <button type="button" onclick={() => runCommand(command)}>
        <Glyph />
        <span class="text"><strong>{title}</strong><span class="muted">{detail}</span></span>
        <kbd class="muted">{shortcutText(command)}</kbd>
      </button>
    {/each}
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: safe center;
    gap: var(--space-2);
    padding: var(--space-3) 0;
    overflow-y: auto;
    background: var(--surface-sunken);
  }
  svg {
    flex: none;
    width: 56px;
    margin-bottom: var(--space-2);
    fill: var(--accent);
  }
  .facet {
    fill: #ffffff47;
  }
  h1 {
    font-size: var(--font-display);
    font-weight: 600;
    line-height: 1.2;
  }
  .starts {
    display: grid;
    gap: var(--space-2);
    width: 360px;
    margin-top: var(--space-5);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    text-align: left;
  }
  button:hover {
    border-color: var(--line-strong);
    background: var(--surface-raised);
  }
  button > :global(.lucide) {
    width: 20px;
    height: 20px;
    color: var(--accent-text);
  }
  .text {
    display: grid;
    flex: 1;
    gap: 2px;
  }
  strong {
    font-weight: 550;
  }
  kbd {
    font: inherit;
  }
</style>
