<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Plus from '@lucide/svelte/icons/plus';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Save from '@lucide/svelte/icons/save';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { host } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import LeftOut from './LeftOut.svelte';
  import OutputCard from './OutputCard.svelte';
  import type { RecipeDraft } from './recipe-draft.svelte';
  import Section from '../../ui/Section.svelte';
  import Stack from './Stack.svelte';
  import TemplateFields from './TemplateFields.svelte';

  let { recipe }: { recipe: RecipeDraft } = $props();

  const { history } = $derived(recipe);
  const load = (index?: number): void =>
    void host.request('batch.loadRecipe', index).catch(toasts.report);
  const clear = (): void => void host.request('batch.newRecipe', undefined).catch(toasts.report);
  const items = $derived([
    { label: 'New Recipe', icon: FilePlus, run: clear },
    { label: 'Open Recipe…', icon: FolderOpen, run: () => load() },
    ...recipe.listed.map((label, index) => ({ label, run: () => load(index) })),
  ]);
</script>

<Section title={recipe.details.name ?? 'Recipe'} flush>
  {#snippet actions()}
    {#if history.canUndo || history.canRedo}
      <IconButton
        icon={Undo}
        label="Undo"
        disabled={!history.canUndo}
        onclick={() => history.undo()}
      />
      <IconButton
        icon={Redo}
        label="Redo"
        disabled={!history.canRedo}
        onclick={() => history.redo()}
      />
    {/if}
    <Menu {items}>
      {#snippet trigger(props)}
        <Button variant="quiet" {...props}>Recipes<ChevronDown /></Button>
      {/snippet}
    </Menu>
    <IconButton
      icon={Save}
      label="Save the recipe…"
      onclick={() => recipe.save().catch(toasts.report)}
    />
  {/snippet}
  {#if recipe.details.description}<p class="muted">{recipe.details.description}</p>{/if}
  <TemplateFields {recipe} />
  {#if recipe.leftOut.length > 0}<LeftOut {recipe} />{/if}
  <Stack
    {recipe}
    steps={recipe.steps}
    caption="On every picture"
    onchange={(steps) => recipe.setSteps(steps)}
  />
</Section>

<Section title="Outputs" flush>
  {#snippet actions()}
    <Button
      variant="quiet"
      icon={Plus}
      disabled={!recipe.canAddOutput}
      onclick={() => recipe.addOutput()}
    >
      Add Output
    </Button>
  {/snippet}
  {#each recipe.outputs as output (output.id)}<OutputCard {recipe} {output} />{/each}
</Section>

<style>
  p {
    padding: 0 var(--space-3) var(--space-2);
  }
</style>
