<script lang="ts">
  import { beforeEdits } from '@shared/document/before-edits';
  import { sameData } from '@shared/base/same-data';
  import { clamp } from '@shared/base/geometry/rect';
  import type { Planner } from '@shared/planning/planner';
  import { LivePlan } from '../../editor/live-plan.svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { View } from '../../editor/view.svelte';
  import { followDrag } from '../../ui/drag';
  import { arrowOf } from '../../platform/keys';
  import { explainError } from '../../ui/explain-error';
  import Notice from '../../ui/Notice.svelte';
  import Screen from './Screen.svelte';

  let { open, planner, split }: { open: OpenDocument; planner: Planner; split: number } = $props();

  let element: HTMLElement;
  let drawingProblem = $state<string>();
  const live = new LivePlan();
  const problem = $derived(live.problem ?? drawingProblem);

  /** It has a state of its own, but looks where the document's view does. */
  class FollowingView extends View {
    override get camera(): View['camera'] {
      return open.view.camera;
    }
  }
  const view = new FollowingView(() => live.plan);
  const before = {
    view,
    get plan() {
      return live.plan;
    },
    get moving() {
      return open.playback.active;
    },
  };

  let planned: unknown;
  $effect(() => {
    if (!open.plan) return;
    const request = { document: beforeEdits(open.plan.document, open.plan), moment: open.moment };
    if (!sameData(request, planned)) live.request({ ...request, planner, focus: undefined });
    planned = request;
  });

  function moveTo(fraction: number): void {
    open.view.split = clamp(fraction, 0, 1);
  }

  function onpointerdown(start: PointerEvent): void {
    if (start.button !== 0) return;
    start.stopPropagation();
    const from = split;
    followDrag(start, {
      move: ({ clientX }) => moveTo(from + (clientX - start.clientX) / element.clientWidth),
      end: () => undefined,
      cancel: () => moveTo(from),
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.stopPropagation();
    moveTo(split + arrow.x / 100);
  }
</script>

<div
  bind:this={element}
  class="before"
  data-view-state={live.busy ? 'previewing' : view.state}
  style:clip-path="inset(0 {100 - split * 100}% 0 0)"
>
  <Screen
    open={before}
    engine={planner.engine}
    onerror={(error) => (drawingProblem = error === undefined ? undefined : explainError(error))}
  />
  {#if problem}<div class="problem popover"><Notice kind="error">{problem}</Notice></div>{/if}
</div>
<div
  class="divider"
  role="slider"
  tabindex="0"
  aria-label="Before and after"
  aria-valuenow={Math.round(split * 100)}
  style:left="{split * 100}%"
  {onpointerdown}
  {onkeydown}
>
  <span style:right="100%">Before</span>
  <span style:left="100%">After</span>
</div>

<style>
  .before {
    position: absolute;
    inset: 0;
  }
  .problem {
    position: absolute;
    bottom: var(--space-3);
    left: var(--space-3);
    padding: var(--space-1) var(--space-3);
  }
  .divider {
    position: absolute;
    top: 0;
    bottom: 0;
    width: 12px;
    background: linear-gradient(to right, #0000 4px, #0004 0 5px, #fff 0 7px, #0004 0 8px, #0000 0);
    translate: -50%;
    cursor: ew-resize;
  }
  span {
    position: absolute;
    top: var(--space-2);
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: #000a;
    color: #fff;
  }
</style>
