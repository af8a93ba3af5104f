<script lang="ts">
  import { MOST_STARS } from '@shared/files/folder/rating';
  import { counted } from '@shared/base/strings/quantities';
  import { STAR } from './star';

  interface Props {
    label: string;
    stars: number;
    /** Choosing the present number again gives 0. */
    onchange(stars: number): void;
  }

  let { label, stars, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each { length: MOST_STARS }, index (index)}
    {const count = index + 1}
    <button
      type="button"
      class={{ lit: count <= stars }}
      aria-label={counted(count, 'star')}
      title="{label}: {counted(count, 'star')}"
      aria-pressed={count === stars}
      onclick={() => onchange(count === stars ? 0 : count)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d={STAR} /></svg>
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
  }
  button {
    display: grid;
    place-items: center;
    width: var(--control-height);
    height: var(--control-height);
    margin: 0;
    border-radius: var(--radius);
  }
  svg {
    width: 14px;
    fill: none;
    stroke: var(--text-faint);
    stroke-linejoin: round;
  }
  .lit svg {
    fill: var(--star);
    stroke: var(--star);
  }
  button:hover svg,
  button:has(~ :hover) svg {
    stroke: var(--star);
  }
</style>
