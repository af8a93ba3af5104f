<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import { CORNERS } from '@shared/operations/geometry/perspective';
  import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
  import { followDeliberateDrag } from '../../../ui/drag';
  import { arrowOf } from '../../../platform/keys';
  import { labelOf } from '../../../ui/words';
  import Outline from '../overlay/Outline.svelte';
  import { perspectiveCorners, type PerspectiveCorners } from './perspective-corners';

  const LABEL = 'Move Corner';

  let { open }: { open: OpenDocument } = $props();

  let dragged = $state.raw<readonly Point[]>();
  const handles = $derived(open.playback.playing ? undefined : perspectiveCorners(open));
  const onScreen = $derived(
    (dragged ?? handles?.corners ?? []).map((corner) => open.view.toScreen(corner)),
  );

  function drag(
    start: PointerEvent,
    { corners, live, movedTo }: PerspectiveCorners,
    index: number,
    from: Point,
  ): void {
    if (start.button !== 0) return;
    start.stopPropagation();
    let change: Change | undefined;
    followDeliberateDrag(start, {
      move({ clientX, clientY }) {
        const position = open.view.toDocument({
          x: from.x + clientX - start.clientX,
          y: from.y + clientY - start.clientY,
        });
        const legal = movedTo(index, position);
        if (!legal) return;
        change = legal;
        dragged = corners.with(index, position);
        if (live) open.preview(LABEL, change);
      },
      end() {
        dragged = undefined;
        if (change) open.edit(LABEL, change);
      },
      cancel() {
        dragged = undefined;
        open.cancel();
      },
    });
  }

  function nudge(
    event: KeyboardEvent,
    { corners, movedTo, distanceFor }: PerspectiveCorners,
    index: number,
  ): void {
    const [arrow, corner] = [arrowOf(event), corners[index]];
    if (!arrow || !corner) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y } = distanceFor(arrow);
    const change = movedTo(index, { x: corner.x + x, y: corner.y + y });
    if (change) open.edit(LABEL, change);
  }
</script>

{#if handles}
  <Outline name="perspective" corners={onScreen} />
  {#each onScreen as corner, index (index)}
    <button
      type="button"
      aria-label="{labelOf(CORNERS[index] ?? '')} corner"
      style:left="{corner.x}px"
      style:top="{corner.y}px"
      onpointerdown={(event) => drag(event, handles, index, corner)}
      onkeydown={(event) => nudge(event, handles, index)}
    ></button>
  {/each}
{/if}

<style>
  button {
    position: absolute;
    width: 14px;
    height: 14px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 1px 3px #0008;
    translate: -50% -50%;
    cursor: move;
    pointer-events: auto;
  }
</style>
