<script lang="ts">
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { dragGuide } from './guide-drag';

  let { open, movable }: { open: OpenDocument; movable: boolean } = $props();
</script>

{#each open.document.guides ?? [] as { axis, at }, index (index)}
  <span
    role="presentation"
    data-guide={axis}
    class={[axis, { movable }]}
    style:--at="{Math.round(open.view.toScreen({ x: at, y: at })[axis])}px"
    onpointerdown={(event) => dragGuide(open, event, axis, index)}
  ></span>
{/each}

<style>
  span {
    position: absolute;
    background: #00c8e8;
  }
  .x {
    inset: 0 auto 0 var(--at);
    width: 1px;
    cursor: col-resize;
  }
  .y {
    inset: var(--at) 0 auto;
    height: 1px;
    cursor: row-resize;
  }
  .movable::before {
    content: '';
    position: absolute;
    inset: -2px;
    pointer-events: auto;
  }
</style>
