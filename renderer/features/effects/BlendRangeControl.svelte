<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import { WHOLE_RANGE, type RangeEdges } from '@shared/pixels/color/blend-limits';
  import { arrowOf } from '../../platform/keys';
  import { followDrag } from '../../ui/drag';
  import type { Gesture } from '../../ui/types';

  interface Props extends Gesture<RangeEdges> {
    label: string;
    /** The CSS colour at its right end. */
    color: string;
    value: RangeEdges;
  }

  const EDGES = ['fades in from', 'shows from', 'shows up to', 'fades out at'];

  let { label, color, value, onchange, onpreview, oncancel }: Props = $props();

  let track: HTMLElement;

  /** The two halves of a handle go together until they are split. */
  function moved(from: RangeEdges, index: number, to: number, splits: boolean): RangeEdges {
    const other = index ^ 1;
    const isWhole = from[index] === from[other] && !splits;
    const level = clamp(Math.round(to), 0, 255);
    const [a = 0, b = 0, c = 0, d = 0] = from.map((edge, at) =>
      at === index || (isWhole && at === other) ? level : edge,
    );
    return [Math.min(a, b), Math.max(a, b), Math.min(c, d), Math.max(c, d)];
  }

  function onpointerdown(event: PointerEvent, index: number): void {
    if (event.button !== 0) return;
    const [from, { width }] = [value, track.getBoundingClientRect()];
    const at = ({ clientX }: PointerEvent): RangeEdges =>
      moved(
        from,
        index,
        (from[index] ?? 0) + ((clientX - event.clientX) / width) * 255,
        event.altKey,
      );
    followDrag(event, {
      move: (now) => onpreview?.(at(now)),
      end: (now) => onchange(at(now)),
      cancel: () => oncancel?.(),
    });
  }

  function onkeydown(event: KeyboardEvent, index: number): void {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    // Only the inner half can leave the other, so that both can be reached.
    onchange(
      moved(value, index, (value[index] ?? 0) + arrow.x - arrow.y, index === 1 || index === 2),
    );
  }

  const span = (from: number, to: number): string => (from === to ? `${from}` : `${from}–${to}`);
</script>

<div
  role="group"
  aria-label={label}
  title="Alt-drag half of a handle for a soft edge."
  ondblclick={() => onchange(WHOLE_RANGE)}
>
  <p class="muted">
    <span>{label}</span>
    {span(value[0], value[1])} to {span(value[2], value[3])}
  </p>
  <div class="track" bind:this={track} style:background="linear-gradient(to right, black, {color})">
    {#each value as edge, index (index)}
      <div
        class={['half', { right: index % 2, dark: index < 2 }]}
        role="slider"
        tabindex="0"
        aria-label="{label} {EDGES[index]}"
        aria-valuemin={0}
        aria-valuemax={255}
        aria-valuenow={edge}
        style:left="{edge / 2.55}%"
        onpointerdown={(event) => onpointerdown(event, index)}
        onkeydown={(event) => onkeydown(event, index)}
      ></div>
    {/each}
  </div>
</div>

<style>
  p {
    display: flex;
    padding: var(--space-1) 0;
    font-variant-numeric: tabular-nums;
  }
  span {
    flex: 1;
  }
  .track {
    position: relative;
    height: 8px;
    margin: 0 8px 18px;
    border-radius: 2px;
    box-shadow: 0 0 0 1px var(--line-strong);
  }
  .half {
    position: absolute;
    top: 9px;
    width: 8px;
    height: 13px;
    border: 1px solid #808080;
    border-radius: 8px 0 0 2px;
    background: #fff;
    touch-action: none;
    translate: -100%;
  }
  .right {
    border-radius: 0 8px 2px 0;
    translate: 0;
  }
  .dark {
    background: #101010;
  }
</style>
