<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Layers from '@lucide/svelte/icons/layers';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import type { Option } from '../../ui/types';

  /** The answer is a layer's reference, or "file". */
  let { title, layers, onclose }: { title: string; layers: Option[] } & Answering<string> =
    $props();
</script>

<Dialog {title} width={340} onclose={() => onclose()}>
  <div>
    <Button icon={FolderOpen} onclick={() => onclose('file')}>A file…</Button>
    {#each layers as { value, label } (value)}
      <Button icon={Layers} onclick={() => onclose(value)}>
        <span class="truncate">{label}</span>
      </Button>
    {/each}
  </div>
  {#snippet actions()}<Button onclick={() => onclose()}>Cancel</Button>{/snippet}
</Dialog>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
  }
  div > :global(button) {
    justify-content: flex-start;
  }
</style>
