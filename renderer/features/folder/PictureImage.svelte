<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import { untrack } from 'svelte';
  import type { Picture } from './picture.svelte';
  import { fetchThumbnail } from './thumbnails';

  let { picture }: { picture: Picture } = $props();

  /** A picture that flies past in a scroll is not asked for. */
  const DELAY_MILLISECONDS = 40;

  $effect(() => {
    const [wanted, { thumbnail, version }] = [picture, picture];
    const fetching = new AbortController();
    const fetch = (): void => void fetchThumbnail(wanted, fetching.signal);
    if (thumbnail?.version === version) return untrack(fetch);
    const timer = setTimeout(fetch, DELAY_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      fetching.abort();
    };
  });
</script>

{#if picture.thumbnail?.address}
  <img src={picture.thumbnail.address} alt="" decoding="async" draggable="false" />
{:else if picture.thumbnail}
  <span class="muted" title={picture.thumbnail.problem}><ImageOff /></span>
{/if}

<style>
  img,
  span {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
  span {
    display: grid;
    place-items: center;
  }
</style>
