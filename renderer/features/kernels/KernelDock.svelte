<script lang="ts">
  import type { PanelProps } from '../../editor/panel';
  import { kernelEditor } from './kernel-editor.svelte';

  let { workspace, open }: PanelProps = $props();

  // As a keyed list, so that a panel keeps one draft for life.
  const shown = $derived([kernelEditor.shownFor(open) ?? []].flat());
</script>

{#each shown as draft (draft)}
  <!-- CodeMirror is large, and most people never open it. -->
  {#await import('./KernelPanel.svelte') then { default: KernelPanel }}
    <KernelPanel {draft} planner={workspace.planner} />
  {/await}
{/each}
