<script lang="ts">
  import Notice from '../../ui/Notice.svelte';
  import type { Picture } from './picture.svelte';
  import PictureImage from './PictureImage.svelte';

  /** Stands in for the view while a picture is decoded, or if it cannot be. */
  let { picture }: { picture: Picture } = $props();
</script>

<div class="surround" data-view-state={picture.problem ? 'at-rest' : 'previewing'}>
  {#if picture.problem}
    <div class="problem popover"><Notice kind="error">{picture.problem}</Notice></div>
  {:else}
    <div class="image"><PictureImage {picture} /></div>
  {/if}
</div>

<style>
  .surround {
    position: relative;
    display: grid;
    flex: 1;
    place-items: center;
    margin-top: var(--bar-height);
    background: var(--backdrop);
  }
  .image {
    position: absolute;
    inset: var(--space-5);
  }
  .problem {
    max-width: min(560px, 90%);
    padding: var(--space-1) var(--space-3);
  }
</style>
