<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import { followDrag } from './drag';
  import { arrowOf } from '../platform/keys';

  /** A line that is dragged, or moved with the arrow keys, to set the height of a panel. */
  interface Props {
    label: string;
    /** Which side of the line the panel is on. */
    side: 'above' | 'below';
    height: number;
    min: number;
    max: number;
    onchange(height: number): void;
    /** Called on a double click. */
    onreset?: () => void;
  }

  const KEY_DISTANCE = 16;

  let { label, side, height, min, max, onchange, onreset }: Props = $props();

  function move(from: number, down: number): void {
    onchange(clamp(from + Math.round(side === 'above' ? down : -down), min, max));
  }

  function onpointerdown(start: PointerEvent): void {
    const before = height;
    followDrag(start, {
      move: ({ clientY }) => move(before, clientY - start.clientY),
      end: () => undefined,
      cancel: () => onchange(before),
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    const down = arrowOf(event)?.y;
    if (!down) return;
    event.preventDefault();
    move(height, down * KEY_DISTANCE);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  aria-label={label}
  aria-valuenow={height}
  aria-valuemin={min}
  aria-valuemax={max}
  tabindex="0"
  {onpointerdown}
  {onkeydown}
  ondblclick={onreset}
></div>

<style>
  div {
    flex: none;
    height: 4px;
    border-block: 1px solid var(--line);
    background: var(--backdrop);
    cursor: row-resize;
    touch-action: none;
  }
  div:hover {
    background: var(--accent);
  }
</style>
