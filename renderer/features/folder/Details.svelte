<script lang="ts">
  import { shotFacts } from '@shared/files/formats/image-facts';
  import Button from '../../ui/Button.svelte';
  import Notice from '../../ui/Notice.svelte';
  import type { Folder } from './folder.svelte';
  import type { Picture } from './picture.svelte';
  import PictureImage from './PictureImage.svelte';
  import Rating from './Rating.svelte';

  let { folder, picture }: { folder: Folder; picture: Picture } = $props();

  const { facts } = $derived(picture);
  const rows = $derived([
    ...(facts ? shotFacts(facts) : []),
    ...(facts?.size ? [['Size', `${facts.size.width} × ${facts.size.height} px`]] : []),
  ]);
</script>

<aside aria-label="Details">
  <div class="image"><PictureImage {picture} /></div>
  <h2 class="truncate" title={picture.name}>{picture.name}</h2>
  <div class="rating">
    <Rating {folder} />
    <Button onclick={() => folder.show('picture')}>Edit</Button>
  </div>
  {#if picture.thumbnail?.problem}
    <div><Notice kind="error">{picture.thumbnail.problem}</Notice></div>
  {/if}
  <dl class="figures">
    {#each rows as [name, value] (name)}
      <dt class="muted">{name}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
  <p class="muted">Enter edits a picture. 1 to 5 give stars, 0 takes them away, and X rejects.</p>
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-2);
    width: 288px;
    padding: var(--space-3);
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  .image {
    position: relative;
    flex: none;
    height: 200px;
  }
  h2 {
    flex: none;
    font-weight: 600;
  }
  .rating {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    margin-left: -5px;
  }
  .rating > :global(:last-child) {
    margin-left: auto;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px var(--space-3);
    margin: 0;
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
    user-select: text;
  }
  p {
    margin-top: auto;
    font-size: var(--font-small);
  }
</style>
