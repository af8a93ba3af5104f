<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import { followDrag } from './drag';
  import { arrowOf } from '../platform/keys';
  import { snap, stepFor } from './numbers';
  import type { Gesture } from './types';

  interface Props extends Gesture<number> {
    label: string;
    value: number;
    min: number;
    max: number;
    step?: number | undefined;
    /** CSS colours from end to end, in place of the filled bar. */
    colors?: readonly string[] | undefined;
    /** Called on a double click. */
    onreset?: (() => void) | undefined;
  }

  let {
    label,
    value,
    min,
    max,
    step = stepFor(min, max),
    colors,
    onchange,
    onpreview,
    oncancel,
    onreset,
  }: Props = $props();

  let track: HTMLElement;
  /** The value while a pointer or a key is held. */
  let held = $state<number>();

  const fraction = (at: number): number => clamp((at - min) / (max - min), 0, 1);
  const position = $derived(fraction(held ?? value));
  const origin = $derived(fraction(0));

  function hold(next: number): void {
    held = snap(next, step, min, max);
    onpreview?.(held);
  }

  function release(): void {
    if (held !== undefined) onchange(held);
    held = undefined;
  }

  function cancel(): void {
    held = undefined;
    oncancel?.();
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { left, width } = track.getBoundingClientRect();
    const fromThumb = event.clientX - (left + position * width);
    // Taking hold of the thumb must not move it.
    const grip = Math.abs(fromThumb) <= 6 ? fromThumb : undefined;
    const move = ({ clientX }: PointerEvent): void =>
      hold(min + ((clientX - (grip ?? 0) - left) / width) * (max - min));
    if (grip === undefined) move(event);
    followDrag(event, { move, end: release, cancel });
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    if (arrow) hold((held ?? value) + (arrow.x - arrow.y) * step);
    else if (event.key === 'Home') hold(min);
    else if (event.key === 'End') hold(max);
    else if (event.key === 'Escape' && held !== undefined) cancel();
    else return;
    event.preventDefault();
  }

  function onkeyup(event: KeyboardEvent): void {
    if (arrowOf(event) || event.key === 'Home' || event.key === 'End') release();
  }
</script>

<div
  class="slider"
  role="slider"
  tabindex="0"
  aria-label={label}
  aria-valuemin={min}
  aria-valuemax={max}
  aria-valuenow={held ?? value}
  {onpointerdown}
  {onkeydown}
  {onkeyup}
  onblur={release}
  ondblclick={onreset}
>
  <div
    class={['track', { colors }]}
    bind:this={track}
    style:background={colors && `linear-gradient(to right, ${colors.join()})`}
  >
    {#if !colors}
      <div
        class="fill"
        style:left="{Math.min(origin, position) * 100}%"
        style:width="{Math.abs(position - origin) * 100}%"
      ></div>
    {/if}
    <div class="thumb" style:left="{position * 100}%"></div>
  </div>
</div>

<style>
  .slider {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 48px;
    height: var(--control-height);
    padding: 0 6px;
    outline: none;
    touch-action: none;
  }
  .track {
    position: relative;
    flex: 1;
    height: 3px;
    border-radius: 2px;
    background: var(--pressed);
  }
  .colors {
    height: 4px;
    box-shadow: 0 0 0 0.5px var(--line-strong);
  }
  .fill {
    position: absolute;
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
  .thumb {
    position: absolute;
    top: 50%;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: #fff;
    box-shadow:
      0 0 0 1px #00000030,
      0 1px 2px #00000040;
    translate: -50% -50%;
  }
  .slider:focus-visible .thumb {
    outline: 2px solid var(--accent-text);
    outline-offset: 1px;
  }
</style>
