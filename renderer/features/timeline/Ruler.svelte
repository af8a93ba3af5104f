<script lang="ts">
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { followDrag } from '../../ui/drag';
  import { indexAfterKey } from '../../ui/list-keys';
  import { frameAt, labelledFrames, positionOf } from './scale';

  const LABEL_WIDTH = 48;

  /** `span` is how many frames the lanes show. */
  let { open, span }: { open: OpenDocument; span: number } = $props();

  let ruler: HTMLElement;
  let width = $state(0);
  const { frame, frames } = $derived(open.moment);

  function onpointerdown(start: PointerEvent): void {
    if (start.button !== 0) return;
    const before = frame;
    const move = (event: PointerEvent): void => open.showFrame(frameAt(event, ruler, span));
    const end = (): void => void (open.playback.scrubbing = false);
    open.playback.scrubbing = true;
    move(start);
    followDrag(start, {
      move,
      end,
      cancel() {
        open.showFrame(before);
        end();
      },
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    const next = indexAfterKey(event, frame, frames);
    if (next === undefined) return;
    event.preventDefault();
    open.playback.goTo(next);
  }
</script>

<div
  bind:this={ruler}
  bind:clientWidth={width}
  class="ruler muted figures"
  role="slider"
  tabindex="0"
  aria-label="Playhead"
  aria-valuemin={1}
  aria-valuemax={frames}
  aria-valuenow={frame + 1}
  {onpointerdown}
  {onkeydown}
>
  {#each labelledFrames(span, width / LABEL_WIDTH) as labelled (labelled)}
    <span class={['tick', { beyond: labelled >= frames }]} style:left={positionOf(labelled, span)}>
      {labelled + 1}
    </span>
  {/each}
  <span class="head" style:left={positionOf(frame, span)}>{frame + 1}</span>
</div>

<style>
  .ruler {
    position: relative;
    height: var(--control-height);
    outline: none;
    font-size: 10px;
    cursor: col-resize;
    touch-action: none;
  }
  span {
    position: absolute;
    top: var(--space-1);
    translate: -50%;
  }
  .tick::after {
    position: absolute;
    top: 16px;
    left: 50%;
    height: 4px;
    border-left: 1px solid var(--line-strong);
    content: '';
  }
  .beyond {
    color: var(--text-faint);
  }
  .head {
    min-width: 20px;
    padding: 0 var(--space-1);
    border-radius: 4px;
    background: var(--accent);
    color: var(--on-accent);
    text-align: center;
  }
  .ruler:focus-visible .head {
    outline: 1.5px solid var(--accent-text);
    outline-offset: 1px;
  }
</style>
