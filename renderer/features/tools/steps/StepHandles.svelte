<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
  import { followDeliberateDrag } from '../../../ui/drag';
  import { arrowOf } from '../../../platform/keys';
  import Outline from '../overlay/Outline.svelte';
  import type { ShownGrip, StepHandles as Handles } from './step-handles';

  interface Dragged {
    readonly name: string;
    readonly at: Point;
    readonly outline: readonly Point[];
  }

  interface Props {
    open: OpenDocument;
    handlesOf(open: OpenDocument): Handles | undefined;
  }

  let { open, handlesOf }: Props = $props();

  /** A drag that leaves the picture as it is until the release. */
  let dragged = $state.raw<Dragged>();
  const handles = $derived(open.playback.playing ? undefined : handlesOf(open));
  const outlines = $derived(dragged ? [dragged.outline] : (handles?.outlines ?? []));

  function drag(start: PointerEvent, { name, action, at, movedTo }: ShownGrip): void {
    if (start.button !== 0) return;
    start.stopPropagation();
    // The view may zoom as the canvas changes, which must not move the handle.
    const { scale } = open.view;
    let change: Change | undefined;
    followDeliberateDrag(start, {
      move({ clientX, clientY }) {
        const x = at.x + (clientX - start.clientX) / scale;
        const y = at.y + (clientY - start.clientY) / scale;
        const move = movedTo({ x, y });
        if (!move) return;
        change = move.change;
        if (move.outline) dragged = { name, at: { x, y }, outline: move.outline };
        else open.preview(action, change);
      },
      end() {
        dragged = undefined;
        if (change) open.edit(action, change);
      },
      cancel() {
        dragged = undefined;
        open.cancel();
      },
    });
  }

  function nudge(event: KeyboardEvent, { action, nudgedBy }: ShownGrip): void {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const change = nudgedBy(arrow);
    if (change) open.edit(action, change);
  }
</script>

{#each outlines as outline, index (index)}
  <Outline name="step" corners={outline.map((corner) => open.view.toScreen(corner))} />
{/each}
{#each handles?.guides ?? [] as guide, index (index)}
  <Outline faint name="guide" corners={guide.map((corner) => open.view.toScreen(corner))} />
{/each}
{#each handles?.grips ?? [] as grip (grip.name)}
  {const at = $derived(open.view.toScreen(dragged?.name === grip.name ? dragged.at : grip.at))}
  <button
    type="button"
    aria-label={grip.name}
    title={grip.name}
    style:left="{at.x}px"
    style:top="{at.y}px"
    style:visibility={dragged && dragged.name !== grip.name ? 'hidden' : undefined}
    onpointerdown={(event) => drag(event, grip)}
    onkeydown={(event) => nudge(event, grip)}
  ></button>
{/each}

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
