<script lang="ts">
  import type { Keyframe } from '@shared/operations/declaring/keyframes';
  import type { Track } from '@shared/document/animation-edits';
  import { clamp } from '@shared/base/geometry/rect';
  import { tick } from 'svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { followDeliberateDrag } from '../../ui/drag';
  import { arrowOf, isDeleteKey } from '../../platform/keys';
  import { formatNumber } from '../../ui/numbers';
  import { deleteKeyframe, previewKeyframeAt } from './keyframe-actions';
  import { frameAt, positionOf } from './scale';

  interface Props {
    open: OpenDocument;
    track: Track;
    span: number;
    selected: Keyframe | undefined;
    /** The keyframe at that frame was chosen. */
    onselect(frame: number): void;
  }

  let { open, track, span, selected, onselect }: Props = $props();

  let lane: HTMLElement;
  const first = $derived(track.keyframes[0]?.frame ?? 0);
  const last = $derived(track.keyframes.at(-1)?.frame ?? 0);

  function drag(start: PointerEvent, keyframe: Keyframe): void {
    if (start.button !== 0) return;
    const before = track;
    onselect(keyframe.frame);
    followDeliberateDrag(start, {
      move(event) {
        const frame = Math.min(frameAt(event, lane, span), open.moment.frames - 1);
        previewKeyframeAt(open, before, keyframe, frame);
        onselect(frame);
      },
      end() {
        open.commit();
        refocus();
      },
      cancel() {
        open.cancel();
        onselect(keyframe.frame);
      },
    });
  }

  function refocus(): void {
    void tick().then(() => lane.querySelector<HTMLElement>('[aria-pressed=true]')?.focus());
  }

  function onkeydown(event: KeyboardEvent, keyframe: Keyframe): void {
    const distance = arrowOf(event)?.x;
    if (isDeleteKey(event)) deleteKeyframe(open, track, keyframe);
    if (!distance) return;
    const frame = clamp(keyframe.frame + distance, 0, open.moment.frames - 1);
    // A nudge stops at a neighbour, where a drop would replace it.
    if (track.keyframes.some((other) => other.frame === frame)) return;
    previewKeyframeAt(open, track, keyframe, frame);
    open.commit();
    onselect(frame);
    refocus();
  }
</script>

<div class="lane" bind:this={lane}>
  <div
    class="stretch"
    style:left={positionOf(first, span)}
    style:width={positionOf(last - first, span)}
  ></div>
  {#each track.keyframes as keyframe, index (index)}
    <button
      type="button"
      aria-label="{track.label} at frame {keyframe.frame + 1}"
      aria-pressed={keyframe.frame === selected?.frame}
      title="{formatNumber(keyframe.value)} at frame {keyframe.frame + 1}"
      style:left={positionOf(keyframe.frame, span)}
      onpointerdown={(event) => drag(event, keyframe)}
      onclick={({ detail }) => detail === 0 && onselect(keyframe.frame)}
      onkeydown={(event) => onkeydown(event, keyframe)}
    ></button>
  {/each}
</div>

<style>
  .lane {
    position: relative;
    height: var(--control-height);
  }
  .stretch {
    position: absolute;
    top: 11px;
    height: 2px;
    background: var(--line-strong);
  }
  button {
    position: absolute;
    z-index: 1;
    display: grid;
    place-items: center;
    width: 18px;
    height: 100%;
    border-radius: var(--radius);
    translate: -50%;
    touch-action: none;
  }
  button::after {
    width: 8px;
    height: 8px;
    border-radius: 1.5px;
    background: var(--text-muted);
    box-shadow: 0 0 0 2px var(--surface);
    content: '';
    rotate: 45deg;
  }
  button:hover::after {
    background: var(--text);
  }
  button[aria-pressed='true']::after {
    background: var(--accent-text);
    scale: 1.2;
  }
</style>
