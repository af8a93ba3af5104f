<script lang="ts">
  import { untrack } from 'svelte';
  import { clamp } from '@shared/base/geometry/rect';
  import { arrowOf } from '../../platform/keys';
  import { folderLayout } from './folder-layout.svelte';
  import type { Folder } from './folder.svelte';
  import type { Picture } from './picture.svelte';
  import PictureCell from './PictureCell.svelte';

  /** The grid, or with `strip` the filmstrip. Only the cells in view are in the page. */
  let { folder, strip = false }: { folder: Folder; strip?: boolean } = $props();

  const STRIP_CELL_WIDTH = 96;
  const CAPTION_HEIGHT = 36;
  const SPARE_LINES = 2;
  const id = $props.id();

  let list: HTMLElement;
  let [width, height, scrolled] = $state([0, 0, 0]);

  const { shown, current, chosen } = $derived(folder);
  /** A line is a row of the grid, or one cell of the strip. */
  const perLine = $derived(strip ? 1 : Math.max(1, Math.round(width / folderLayout.cellSide)));
  const cellWidth = $derived(strip ? STRIP_CELL_WIDTH : Math.floor(width / perLine));
  const cellHeight = $derived(strip ? height : Math.round(cellWidth * 0.8) + CAPTION_HEIGHT);
  const [pitch, span] = $derived(strip ? [cellWidth, width] : [cellHeight, height]);
  const lines = $derived(Math.ceil(shown.length / perLine));
  const first = $derived(clamp(Math.floor(scrolled / pitch) - SPARE_LINES, 0, lines) * perLine);
  const count = $derived((Math.ceil(span / pitch) + 1 + 2 * SPARE_LINES) * perLine);
  const inView = $derived(width > 0 ? shown.slice(first, first + count) : []);
  const place = $derived(current ? shown.indexOf(current) : -1);

  function positionOf(index: number): string {
    const along = Math.floor(index / perLine) * pitch;
    return strip ? `${along}px 0` : `${(index % perLine) * cellWidth}px ${along}px`;
  }

  function reveal(): void {
    const [start, now] = [
      Math.floor(place / perLine) * pitch,
      strip ? list.scrollLeft : list.scrollTop,
    ];
    const margin = strip ? Math.min(2 * pitch, (span - pitch) / 2) : 0;
    const near = start > now - span && start < now + 2 * span;
    const wanted = near
      ? clamp(now, start + pitch + margin - span, start - margin)
      : start - (span - pitch) / 2;
    list.scrollTo(strip ? { left: wanted } : { top: wanted });
    scrolled = strip ? list.scrollLeft : list.scrollTop;
  }

  // As a text, so that pictures which fall into order during a survey do not undo a scroll.
  const reason = $derived(
    [folder.surveyed === undefined || strip ? place : folder.moves, pitch, perLine, span].join(),
  );
  $effect(() => {
    if (reason) untrack(() => width > 0 && reveal());
  });

  function onclick(event: MouseEvent, picture: Picture): void {
    const toggles = event.ctrlKey || event.metaKey;
    const plain = strip || event.detail > 1 ? 'within' : 'alone';
    folder.choose(picture, event.shiftKey ? 'range' : toggles ? 'toggle' : plain);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const page = perLine * Math.max(1, Math.floor(span / pitch));
    const arrow = arrowOf(event);
    const leaps: Record<string, number> = {
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const distance = arrow ? Math.sign(arrow.x) + Math.sign(arrow.y) * perLine : leaps[key];
    if (strip && (ctrlKey || metaKey) && key.toLowerCase() === 'a') folder.chooseAll();
    else if (ctrlKey || metaKey || altKey) return;
    else if (distance) folder.move(distance, shiftKey && !strip ? 'range' : 'alone');
    else if (!strip && (key === 'Enter' || key === ' ')) folder.show('picture');
    else return;
    event.preventDefault();
  }
</script>

<!-- In the grid, keys work from the start, and after a button has been used. -->
<svelte:body
  onkeydown={(event) => {
    const target = event.target as Element;
    const idle = target === document.body || (target.matches('main button') && arrowOf(event));
    if (!strip && idle && !document.querySelector('[role=dialog]')) onkeydown(event);
  }}
/>

<div
  bind:this={list}
  bind:clientWidth={width}
  bind:clientHeight={height}
  class={['list', { strip }]}
  role="listbox"
  aria-label={strip ? 'Filmstrip' : 'Pictures'}
  aria-orientation={strip ? 'horizontal' : undefined}
  aria-multiselectable="true"
  aria-activedescendant={place >= first && place < first + inView.length
    ? `${id}-${place}`
    : undefined}
  tabindex="0"
  onscroll={() => (scrolled = strip ? list.scrollLeft : list.scrollTop)}
  onwheel={({ deltaY }) => strip && list.scrollBy({ left: deltaY })}
  {onkeydown}
>
  <div
    class="all"
    style:width={strip ? `${lines * pitch}px` : '100%'}
    style:height={strip ? '100%' : `${lines * pitch}px`}
    style:--cell-width="{cellWidth}px"
    style:--cell-height="{cellHeight}px"
  >
    {#each inView as picture, offset (picture)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="{id}-{first + offset}"
        role="option"
        class={{ current: picture === current }}
        aria-selected={chosen.has(picture)}
        aria-posinset={first + offset + 1}
        aria-setsize={shown.length}
        title={strip ? picture.name : undefined}
        style:translate={positionOf(first + offset)}
        onclick={(event) => onclick(event, picture)}
        ondblclick={() => (strip ? folder.choose(picture) : folder.show('picture'))}
      >
        <PictureCell {folder} {picture} small={strip} />
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: hidden scroll;
    border: solid transparent;
    border-width: 6px 0 0 6px;
    outline: none;
    background: var(--backdrop);
    will-change: scroll-position;
  }
  .strip {
    flex: none;
    height: 88px;
    overflow: scroll hidden;
    border-width: 3px 3px 0;
  }
  .all {
    position: relative;
  }
  [role='option'] {
    position: absolute;
    width: calc(var(--cell-width) - 4px);
    height: calc(var(--cell-height) - 4px);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    color: var(--text-muted);
    contain: strict;
  }
  .strip [role='option'] {
    height: var(--cell-height);
  }
  [role='option']:hover {
    background: var(--surface);
  }
  [role='option'][aria-selected='true'] {
    background: light-dark(#cddaf6, #3b3b3b);
    box-shadow: inset 0 0 0 1px light-dark(#2563eb66, #ffffff40);
    color: var(--text);
  }
  [role='option'].current {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .list:focus-visible .current {
    box-shadow: inset 0 0 0 2px var(--accent-text);
  }
</style>
