<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { counted } from '@shared/base/strings/quantities';
  import { MOST_STARS, REJECTED } from '@shared/files/folder/rating';
  import { rate } from './actions';
  import type { Folder } from './folder.svelte';
  import type { Picture } from './picture.svelte';
  import PictureImage from './PictureImage.svelte';
  import { STAR } from './star';

  let { folder, picture, small }: { folder: Folder; picture: Picture; small: boolean } = $props();

  const { rating, edited } = $derived(picture);
  const rejected = $derived(rating === REJECTED);
  const state = $derived(
    [rejected && 'rejected', rating > 0 && counted(rating, 'star'), edited && 'edited']
      .filter(Boolean)
      .join(', '),
  );

  function rateByPointer(event: MouseEvent, stars: number): void {
    if (small) return;
    event.stopPropagation();
    const pictures = folder.chosen.has(picture) ? [...folder.chosen] : [picture];
    void rate(folder, pictures, stars === rating ? 0 : stars);
  }
</script>

<div class={['cell', { small, rejected }]}>
  <div class="image"><PictureImage {picture} /></div>
  <span class={['name truncate', { unseen: small }]}>{picture.fileName}</span>
  {#if state}<span class="unseen">, {state}</span>{/if}
  <!-- The keyboard rates with the digits. -->
  <div class="marks" aria-hidden="true">
    {#if rejected}
      <span class="ban"><Ban />{small ? '' : 'Rejected'}</span>
    {:else}
      {#each { length: small ? rating : MOST_STARS }, index (index)}
        <svg
          role="presentation"
          viewBox="0 0 16 16"
          class={['star', { lit: index < rating }]}
          onclick={(event) => rateByPointer(event, index + 1)}
          ondblclick={(event) => event.stopPropagation()}
        >
          <path d={STAR} />
        </svg>
      {/each}
    {/if}
    {#if edited}<span class="edited" title="Edited"><SlidersHorizontal /></span>{/if}
  </div>
</div>

<style>
  .cell {
    display: grid;
    grid-template: minmax(0, 1fr) auto 16px / minmax(0, 1fr);
    height: 100%;
    padding: var(--space-2) var(--space-2) var(--space-1);
    font-size: var(--font-small);
  }
  .small {
    grid-template-rows: minmax(0, 1fr) 13px;
    padding: var(--space-1) var(--space-1) 1px;
  }
  .image {
    position: relative;
  }
  .rejected .image {
    opacity: 0.3;
  }
  .name {
    padding-top: var(--space-1);
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .marks,
  .marks span {
    display: flex;
    align-items: center;
  }
  .star {
    width: 15px;
    padding: 2px 4px 2px 0;
    fill: var(--text-faint);
    opacity: 0;
  }
  .small .star {
    width: 10px;
    padding: 0 1px 0 0;
  }
  .cell:hover .star {
    opacity: 0.6;
  }
  .cell .star.lit,
  .cell .star:hover,
  .cell .star:has(~ .star:hover) {
    fill: var(--star);
    opacity: 1;
  }
  .ban {
    gap: var(--space-1);
  }
  .ban :global(.lucide) {
    color: var(--danger);
  }
  .edited {
    margin-left: auto;
  }
  .marks :global(.lucide) {
    width: 11px;
    height: 11px;
    stroke-width: 2;
  }
</style>
