<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../../ui/IconButton.svelte';
  import type { RecipeDraft } from './recipe-draft.svelte';

  let { recipe }: { recipe: RecipeDraft } = $props();
</script>

<div role="status">
  <header>
    <strong>Left out, as they suit only one picture</strong>
    <IconButton icon={X} label="Dismiss" onclick={() => (recipe.leftOut = [])} />
  </header>
  <ul aria-label="Left out">
    {#each recipe.leftOut as name (name)}<li>{name}</li>{/each}
  </ul>
  {#if recipe.steps.some(({ enabled }) => !enabled)}
    <p class="muted">Tick an operation below to use it on the whole of every picture.</p>
  {/if}
  {#if !recipe.details.read?.template}
    <p class="muted">
      To bring paint and selections along, choose Layer &gt; Stands for the Photo in the editor, and
      then Process Folder again.
    </p>
  {/if}
</div>

<style>
  div {
    margin: 0 var(--space-3) var(--space-2);
    padding: var(--space-1) var(--space-1) var(--space-2) var(--space-2);
    border-left: 2px solid var(--accent-text);
    background: var(--hover);
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  strong {
    font-weight: 550;
  }
  ul {
    padding-left: var(--space-4);
    list-style: disc;
    overflow-wrap: anywhere;
  }
  p {
    padding-top: var(--space-1);
  }
</style>
