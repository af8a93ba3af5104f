<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import type { FileParameter } from '@shared/operations/declaring/parameters';
  import IconButton from '../../ui/IconButton.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';

  let { parameter, value, context, onchange }: ControlProps<FileParameter> = $props();

  const name = $derived(typeof value === 'string' ? context.nameOf(value) : 'None');

  async function choose(): Promise<void> {
    onchange((await context.chooseFile(parameter)) ?? value);
  }
</script>

<span class="truncate" title={name}>{name}</span>
<IconButton
  icon={FolderOpen}
  label="Choose a file…"
  onclick={() => choose().catch(toasts.report)}
/>

<style>
  span {
    flex: 1;
  }
</style>
