<script lang="ts">
  import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import HardDrive from '@lucide/svelte/icons/hard-drive';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import SwatchBook from '@lucide/svelte/icons/swatch-book';
  import { counted } from '@shared/base/strings/quantities';
  import { runCommand } from '../../platform/commands.svelte';
  import Button from '../../ui/Button.svelte';
  import CommandButton from '../../ui/CommandButton.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Folder } from './folder.svelte';
  import { SHELVED } from './writes.svelte';

  let { folder }: { folder: Folder } = $props();

  const { size } = $derived(folder.chosen);
</script>

<div>
  {#if folder.writes.shelved}
    <IconButton
      icon={HardDrive}
      label="Edits are kept on this computer"
      onclick={() => toasts.inform(`${folder.writes.shelved} ${SHELVED}`)}
    />
  {/if}
  <CommandButton command="looks.copy" icon={ClipboardCopy} />
  <CommandButton command="looks.paste" icon={ClipboardPaste} />
  <CommandButton command="looks.presets" icon={SwatchBook} />
  <CommandButton command="folder.reset" icon={RotateCcw} />
  <Button
    variant={folder.showsGrid ? 'primary' : 'quiet'}
    disabled={size === 0}
    onclick={() => runCommand('folder.export')}
  >
    Export {counted(size, 'Picture')}…
  </Button>
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    margin-left: auto;
  }
  div > :global(.primary) {
    height: var(--control-height);
    margin-left: var(--space-1);
  }
</style>
