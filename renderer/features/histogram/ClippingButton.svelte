<script lang="ts">
  import { layout } from '../../editor/layout.svelte';

  let { end, clipped }: { end: 'shadows' | 'highlights'; clipped: boolean } = $props();
</script>

<button
  type="button"
  class={[end, { clipped }]}
  aria-label="Show clipped {end}"
  title="{clipped ? 'Some' : 'No'} {end} are clipped. Click to mark any on the picture."
  aria-pressed={layout.clipping[end]}
  onclick={() => (layout.clipping[end] = !layout.clipping[end])}
></button>

<style>
  button {
    position: absolute;
    top: 0;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    border-radius: var(--radius);
    color: #6a6a6a;
  }
  button::before {
    width: 10px;
    height: 8px;
    background: currentColor;
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
    content: '';
  }
  .shadows {
    left: 0;
  }
  .highlights {
    right: 0;
  }
  .shadows.clipped {
    color: #6ea8ff;
  }
  .highlights.clipped {
    color: #ff6b5e;
  }
  button:hover,
  [aria-pressed='true'] {
    background: #303030c0;
  }
  [aria-pressed='true'] {
    box-shadow: inset 0 0 0 1px #d0d0d0;
  }
</style>
