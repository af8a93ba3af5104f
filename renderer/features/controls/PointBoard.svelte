<script lang="ts" generics="Item">
  import { clamp, type Point } from '@shared/base/geometry/rect';
  import type { Snippet } from 'svelte';
  import { followDeliberateDrag, followDrag } from '../../ui/drag';
  import { arrowOf, isDeleteKey } from '../../platform/keys';
  import type { Gesture } from '../../ui/types';

  /** Two or more points to drag, add with a click and delete. Both axes run from 0 to 1, y upward. */
  interface Props extends Gesture<readonly Item[]> {
    label: string;
    /** What one of them is called. */
    noun: string;
    items: readonly Item[];
    selected: number;
    pointOf(item: Item): Point;
    colorOf?(item: Item): string;
    add(items: readonly Item[], at: Point): readonly Item[];
    move(items: readonly Item[], index: number, to: Point): readonly Item[];
    children: Snippet;
  }

  const KEY_STEP = 0.01;

  let {
    label,
    noun,
    items,
    selected = $bindable(),
    pointOf,
    colorOf,
    add,
    move,
    onchange,
    onpreview,
    oncancel,
    children,
  }: Props = $props();

  let board: HTMLElement;

  function pointerAt({ clientX, clientY }: PointerEvent): Point {
    const { left, bottom, width, height } = board.getBoundingClientRect();
    return {
      x: clamp((clientX - left) / width, 0, 1),
      y: clamp((bottom - clientY) / height, 0, 1),
    };
  }

  function drag(start: PointerEvent, from: readonly Item[], index: number): void {
    selected = index;
    const moved = (event: PointerEvent): readonly Item[] => move(from, index, pointerAt(event));
    // A click on a point only selects it, but a click that adds one is a change.
    (from === items ? followDeliberateDrag : followDrag)(start, {
      move: (event) => onpreview?.(moved(event)),
      end: (event) => onchange(moved(event)),
      cancel: () => oncancel?.(),
    });
  }

  function addAndDrag(event: PointerEvent): void {
    const more = add(items, pointerAt(event));
    const index = more.findIndex((item) => !items.includes(item));
    if (event.button !== 0 || index < 0) return;
    drag(event, more, index);
    onpreview?.(more);
  }

  function remove(index: number): void {
    if (items.length <= 2) return;
    selected = Math.max(0, index - 1);
    focusSelected();
    onchange(items.toSpliced(index, 1));
  }

  function focusSelected(): void {
    board.querySelectorAll('button')[selected]?.focus();
  }

  function onkeydown(event: KeyboardEvent, index: number, { x, y }: Point): void {
    const arrow = arrowOf(event);
    const next = items[index + 1];
    if (arrow)
      onchange(move(items, index, { x: x + arrow.x * KEY_STEP, y: y - arrow.y * KEY_STEP }));
    else if (isDeleteKey(event)) remove(index);
    else if (event.key !== 'Enter' || !next) return;
    else onchange(add(items, { x: (x + pointOf(next).x) / 2, y: (y + pointOf(next).y) / 2 }));
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div
  class="board"
  role="group"
  aria-label={label}
  bind:this={board}
  onpointerdown={addAndDrag}
  onpointerup={focusSelected}
>
  {@render children()}
  {#each items as item, index (index)}
    {const point = $derived(pointOf(item))}
    <button
      type="button"
      aria-label="{noun} {index + 1}"
      aria-pressed={index === selected}
      title="Drag to move, or double-click to remove. Enter adds another."
      style:left="{point.x * 100}%"
      style:bottom="{point.y * 100}%"
      style:--fill={colorOf?.(item)}
      class={{ swatch: colorOf }}
      onpointerdown={(event) => {
        event.stopPropagation();
        if (event.button === 0) drag(event, items, index);
      }}
      onfocus={() => (selected = index)}
      ondblclick={() => remove(index)}
      onkeydown={(event) => onkeydown(event, index, point)}
    ></button>
  {/each}
</div>

<style>
  .board {
    position: relative;
    margin: 0 var(--space-2);
    cursor: crosshair;
    touch-action: none;
  }
  button {
    position: absolute;
    width: 11px;
    height: 11px;
    border-radius: 50%;
    background: var(--fill, var(--surface));
    box-shadow: inset 0 0 0 1.5px var(--text);
    translate: -50% 50%;
    cursor: grab;
  }
  /* A larger target than the dot. */
  button::before {
    position: absolute;
    inset: -4px;
    content: '';
  }
  button[aria-pressed='true'] {
    background: var(--fill, var(--text));
  }
  .swatch {
    width: 14px;
    height: 14px;
    box-shadow:
      0 0 0 1.5px #fff,
      0 0 0 2.5px #0006;
  }
  .swatch[aria-pressed='true'] {
    box-shadow:
      0 0 0 1.5px #fff,
      0 0 0 4px var(--accent);
  }
</style>
