<script lang="ts">
  import { ticksBetween, type Tick } from '@shared/view/ruler';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { dragGuide, RULER_WIDTH } from './guide-drag';

  let { open }: { open: OpenDocument } = $props();

  /** They count from the canvas's corner. */
  function marksAlong(axis: 'x' | 'y'): (Tick & { at: number })[] {
    const { camera, size, pixelRatio, scale } = open.view;
    const origin = camera[axis] / pixelRatio;
    const length = (axis === 'x' ? size.width : size.height) / pixelRatio;
    if (!(length > 0 && scale > 0)) return [];
    return ticksBetween(-origin / scale, (length - origin) / scale, scale).map((tick) => ({
      ...tick,
      at: Math.round(origin + tick.value * scale) + 0.5,
    }));
  }
</script>

{#each ['x', 'y'] as const as axis (axis)}
  <div
    role="presentation"
    data-ruler={axis}
    class={axis}
    style:--width="{RULER_WIDTH}px"
    title="Drag from here to add a guide"
    onpointerdown={(event) => dragGuide(open, event, axis === 'x' ? 'y' : 'x')}
  >
    <svg aria-hidden="true">
      {#each marksAlong(axis) as { value, labelled, at } (value)}
        <g transform={axis === 'x' ? `translate(${at})` : `translate(0 ${at}) rotate(-90)`}>
          <line y1={labelled ? 3 : RULER_WIDTH - 5} y2={RULER_WIDTH} />
          {#if labelled}<text x="3" y="11">{value}</text>{/if}
        </g>
      {/each}
    </svg>
  </div>
{/each}
<div class="corner" style:--width="{RULER_WIDTH}px"></div>

<style>
  div {
    position: absolute;
    top: 0;
    left: 0;
    width: var(--width);
    height: var(--width);
    background: var(--surface);
    cursor: default;
    pointer-events: auto;
  }
  .x {
    width: 100%;
    box-shadow: 0 1px var(--line);
  }
  .y {
    height: 100%;
    box-shadow: 1px 0 var(--line);
  }
  .corner {
    pointer-events: none;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  line {
    stroke: var(--line-strong);
  }
  text {
    fill: var(--text-muted);
    font-size: 10px;
  }
</style>
