<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onMount } from 'svelte';
  import { counted } from '@shared/base/strings/quantities';
  import type { PanelProps } from '../../editor/panel';
  import { host } from '../../platform/bridge';
  import CommandButton from '../../ui/CommandButton.svelte';
  import { explainError } from '../../ui/explain-error';
  import IconButton from '../../ui/IconButton.svelte';
  import Notice from '../../ui/Notice.svelte';
  import PanelFooter from '../../ui/PanelFooter.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { folders } from '../folder/folders.svelte';
  import { layerForLook } from './looks.svelte';
  import PresetPreview from './PresetPreview.svelte';
  import { presets } from './presets.svelte';

  let { workspace, open }: PanelProps = $props();

  const count = $derived(folders.current?.inFront ? folders.current.chosen.size : 1);
  const refresh = (): void => void presets.refresh().catch(toasts.report);

  onMount(refresh);
</script>

<svelte:window onfocus={refresh} />

<div class="presets">
  <ul aria-label="Presets">
    {#each presets.all as preset (preset.grant)}
      <li>
        <button
          type="button"
          title={preset.description}
          onclick={() => presets.give(workspace, preset).catch(toasts.report)}
        >
          <PresetPreview {open} {preset} />
          <span class="truncate">{preset.name}</span>
        </button>
        {#if preset.own}
          <IconButton
            icon={Trash}
            label="Delete {preset.name}"
            onclick={() => presets.remove(preset).catch(toasts.report)}
          />
        {/if}
      </li>
    {/each}
  </ul>
  {#each presets.problems as problem, index (index)}
    <Notice kind="error">{explainError(problem)}</Notice>
  {/each}
</div>
<PanelFooter>
  <span class="target truncate muted">
    {count > 1 ? `For ${counted(count, 'picture')}` : `On “${layerForLook(open).name}”`}
  </span>
  <IconButton
    icon={FolderOpen}
    label="Show Preset Folder"
    onclick={() => host.request('presets.showFolder', undefined).catch(toasts.report)}
  />
  <CommandButton command="looks.savePreset" icon={Plus} />
</PanelFooter>

<style>
  .presets {
    flex: 1;
    min-height: 0;
    padding: var(--space-2);
    overflow-y: auto;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  li {
    position: relative;
  }
  li > button {
    display: grid;
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-1);
    border-radius: var(--radius);
    font-size: var(--font-small);
  }
  li > button:hover {
    background: var(--hover);
  }
  li > :global(button[aria-label]) {
    position: absolute;
    top: 6px;
    right: 6px;
    background: var(--surface);
    opacity: 0;
  }
  li:is(:hover, :has(:focus-visible)) > :global(button[aria-label]:enabled) {
    background: var(--surface);
    opacity: 1;
  }
  .target {
    flex: 1;
  }
</style>
