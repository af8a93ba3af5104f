<script lang="ts">
  import ArrowDownUp from '@lucide/svelte/icons/arrow-down-up';
  import { counted } from '@shared/base/strings/quantities';
  import Button from '../../ui/Button.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Select from '../../ui/Select.svelte';
  import Slider from '../../ui/Slider.svelte';
  import { FILTERS, optionsOf, ORDERS } from './arranging';
  import Details from './Details.svelte';
  import { CELL_SIDES, folderLayout } from './folder-layout.svelte';
  import type { Folder } from './folder.svelte';
  import PictureActions from './PictureActions.svelte';
  import PictureList from './PictureList.svelte';
  import Stars from './Stars.svelte';

  let { folder }: { folder: Folder } = $props();

  const { pictures, shown, chosen, current, surveyed } = $derived(folder);
  const summary = $derived(
    [
      `${shown.length < pictures.length ? `${shown.length.toLocaleString('en')} of ` : ''}${counted(pictures.length, 'picture')}`,
      chosen.size > 1 && `${chosen.size.toLocaleString('en')} chosen`,
      surveyed !== undefined && `reading, ${Math.round(surveyed * 100)}%`,
    ]
      .filter(Boolean)
      .join(' · '),
  );

  const resize = (side: number): void => void (folderLayout.cellSide = side);

  let byPointer = false;

  /** After a control has been used with the pointer, the keys go back to the pictures. */
  function giveKeysBack({ target, type }: Event): void {
    const isList = (target as Element).closest('select') !== null;
    if (byPointer && isList === (type === 'change')) (document.activeElement as HTMLElement).blur();
  }
</script>

<main aria-label="Folder">
  <header
    role="presentation"
    onpointerdowncapture={() => (byPointer = true)}
    onkeydowncapture={() => (byPointer = false)}
    onclickcapture={giveKeysBack}
    onchange={giveKeysBack}
  >
    <div class="choice">
      <Select
        label="Show"
        value={folder.filter}
        options={optionsOf(FILTERS)}
        onchange={(filter) => (folder.filter = filter)}
      />
    </div>
    <span class="muted least" aria-hidden="true">≥</span>
    <Stars
      label="Show at least"
      stars={folder.leastStars}
      onchange={(stars) => (folder.leastStars = stars)}
    />
    <div class="choice">
      <Select
        label="Sort by"
        value={folderLayout.order}
        options={optionsOf(ORDERS)}
        onchange={(order) => (folderLayout.order = order)}
      />
    </div>
    <IconButton
      icon={ArrowDownUp}
      label="Reverse the order"
      pressed={folderLayout.reversed}
      onclick={() => (folderLayout.reversed = !folderLayout.reversed)}
    />
    <div class="size" title="Thumbnail size">
      <Slider
        label="Thumbnail size"
        value={folderLayout.cellSide}
        {...CELL_SIDES}
        step={10}
        onchange={resize}
        onpreview={resize}
      />
    </div>
    <span class="muted figures truncate" role="status">{summary}</span>
    <PictureActions {folder} />
  </header>
  <div class="body">
    {#if current}
      <PictureList {folder} />
      <Details {folder} picture={current} />
    {:else}
      <div class="nothing">
        {#if pictures.length > 0}
          <p class="muted">No picture fits the filter.</p>
          <Button onclick={() => Object.assign(folder, { filter: 'all', leastStars: 0 })}>
            Show All
          </Button>
        {:else}
          <p class="muted">There are no pictures in {folder.place.name}.</p>
        {/if}
      </div>
    {/if}
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar-height);
    padding: 0 var(--space-2);
    border-bottom: 1px solid var(--line);
  }
  .choice,
  .size {
    display: flex;
    flex: none;
    width: 116px;
  }
  .least {
    margin: 0 -6px 0 var(--space-1);
  }
  .size {
    width: 88px;
    margin: 0 var(--space-2);
  }
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .nothing {
    display: grid;
    flex: 1;
    gap: var(--space-3);
    place-content: center;
    justify-items: center;
    background: var(--backdrop);
  }
</style>
