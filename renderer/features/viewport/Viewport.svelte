<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import type { Planner } from '@shared/planning/planner';
  import { withClippingMarked } from '@shared/view/clipping';
  import { layout } from '../../editor/layout.svelte';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import { gpu } from '../../platform/gpu.svelte';
  import { handTool } from '../tools/hand-tool';
  import { moveTool } from '../tools/move-tool';
  import { cropTool } from '../tools/crop/crop-tool';
  import StepHandles from '../tools/steps/StepHandles.svelte';
  import { maskHandles } from '../tools/steps/mask-handles';
  import { stepHandles } from '../tools/steps/step-handles';
  import { tintedPicture } from '../masks/overlay.svelte';
  import SpotHandles from '../tools/paint/SpotHandles.svelte';
  import PointPicker from '../tools/steps/PointPicker.svelte';
  import MarchingAnts from '../tools/select/MarchingAnts.svelte';
  import type { ToolPointer } from '../tools/tool';
  import { toolbox } from '../tools/toolbox.svelte';
  import { followDrag } from '../../ui/drag';
  import { runCommand } from '../../platform/commands.svelte';
  import { isDeleteKey, takesText } from '../../platform/keys';
  import { holdsObjects } from '../tools/deleting';
  import { explainError } from '../../ui/explain-error';
  import Notice from '../../ui/Notice.svelte';
  import BeforeAfter from './BeforeAfter.svelte';
  import GuideLines from './GuideLines.svelte';
  import Rulers from './Rulers.svelte';
  import Screen from './Screen.svelte';
  import { WheelNavigation } from './wheel';

  const MIDDLE_BUTTON = 1;
  /** Where the focus rests after a tool is chosen or a value is entered. Keys there go to the tool. */
  const IDLE = 'body, [aria-label=Tools] [aria-pressed=true]';

  let { open, planner }: { open: OpenDocument; planner: Planner | undefined } = $props();

  let element: HTMLElement;
  let hover = $state.raw<ToolPointer>();
  let spaceHeld = $state(false);
  let dragCursor = $state<string>();
  let drawingProblem = $state<string>();
  const wheel = new WheelNavigation();
  const tinted = tintedPicture(() => open);
  const marked = $derived(
    layout.marksClipping && open.plan
      ? withClippingMarked(open.plan, { ...layout.clipping })
      : undefined,
  );

  const engine = $derived(planner?.engine);
  const tool = $derived(spaceHeld ? handTool : toolbox.active);
  const cursor = $derived(dragCursor ?? tool.cursor(open, hover));
  const camera = $derived(open.view.camera);
  const problem = $derived(
    gpu.state.status === 'failed' ? gpu.state.reason : (open.problem ?? drawingProblem),
  );
  const waiting = $derived(open.planning || open.moving || gpu.state.status === 'starting');

  $effect(() => void (open.view.pointer = hover?.screen));

  function onScreen({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function pointerOf(event: PointerEvent): ToolPointer {
    const screen = onScreen(event);
    return { screen, position: open.view.toDocument(screen), event };
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button > MIDDLE_BUTTON || dragCursor || !open.plan) return;
    // A value that is being typed is entered first.
    element.focus();
    const drag = (event.button === MIDDLE_BUTTON ? handTool : tool).press(open, pointerOf(event));
    if (!drag) return;
    element.setPointerCapture(event.pointerId);
    dragCursor = drag.cursor ?? cursor;
    // Another document can come to the front during the drag, which takes this view away.
    const view = element;
    followDrag(event, {
      move: (moved) => view.isConnected && drag.move(pointerOf(moved)),
      end(released) {
        dragCursor = undefined;
        if (view.isConnected) drag.end?.(pointerOf(released));
        else drag.cancel?.();
      },
      cancel() {
        dragCursor = undefined;
        drag.cancel?.();
      },
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || dragCursor) return;
    if (tool.key?.(open, event)) event.preventDefault();
    else if (isDeleteKey(event) && !event.shiftKey && holdsObjects(open, tool)) {
      event.preventDefault();
      void runCommand('layer.delete');
    }
  }

  /** Over the picture, Space is for panning, and must not press the button that has the focus. */
  function holdSpace(event: KeyboardEvent): void {
    // Someone who moves by keyboard has only left the pointer lying there.
    if (event.key === 'Tab') hover = undefined;
    if (event.key !== ' ' || event.shiftKey || takesText(event.target)) return;
    if (event.target !== element && !hover) return;
    event.preventDefault();
    spaceHeld = true;
  }

  function onerror(error: unknown): void {
    drawingProblem = error === undefined ? undefined : explainError(error);
  }

  $effect(() => {
    if (problem && engine?.failure) gpu.replace(engine.device);
  });
</script>

<svelte:window
  onkeydowncapture={holdSpace}
  onkeyup={({ key }) => key === ' ' && (spaceHeld = false)}
  onblur={() => (spaceHeld = false)}
/>

<svelte:body
  onkeydown={(event) =>
    event.target instanceof Element && event.target.matches(IDLE) && onkeydown(event)}
/>

<div class="surround">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    bind:this={element}
    class="viewport"
    role="application"
    aria-label="Picture"
    tabindex="0"
    data-view-state={waiting ? 'previewing' : open.view.state}
    data-camera={JSON.stringify(camera)}
    style:cursor
    {onpointerdown}
    onpointermove={(event) => (hover = pointerOf(event))}
    onpointerleave={() => (hover = undefined)}
    onwheel={(event) => {
      event.preventDefault();
      wheel.turn(open.view, event, onScreen(event));
    }}
    {onkeydown}
  >
    {#if engine}
      {#key engine}<Screen {open} {engine} {onerror} tinted={tinted.plan ?? marked} />{/key}
    {/if}
    {#if planner && open.view.split !== undefined && !open.standIn}
      {#key planner}<BeforeAfter {open} {planner} split={open.view.split} />{/key}
    {/if}
    <div class="overlay">
      {#if !open.standIn}<MarchingAnts {open} />{/if}
      {#if layout.guides && !open.standIn}<GuideLines {open} movable={tool === moveTool} />{/if}
      {#if toolbox.active.overlay}<toolbox.active.overlay
          {open}
          command={toolbox.active.command}
        />{/if}
      {#if toolbox.active !== cropTool}<StepHandles {open} handlesOf={stepHandles} /><StepHandles
          {open}
          handlesOf={maskHandles}
        /><SpotHandles {open} command={toolbox.active.command} />{/if}
      <PointPicker {open} />
      {#if layout.rulers}<Rulers {open} />{/if}
    </div>
  </div>
  {#if problem}
    <div class="problem popover"><Notice kind="error">{problem}</Notice></div>
  {/if}
</div>

<style>
  .surround {
    position: relative;
    flex: 1;
    min-height: 25%;
    background: var(--backdrop);
  }
  .viewport,
  .overlay {
    position: absolute;
    inset: 0;
    overflow: hidden;
  }
  .viewport {
    outline: none;
    touch-action: none;
  }
  .overlay {
    pointer-events: none;
  }
  /* Tools draw in screen coordinates. */
  .overlay > :global(svg) {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: none;
    stroke-linejoin: round;
  }
  .viewport:focus-visible:not(:hover) .overlay {
    box-shadow: inset 0 0 0 1.5px var(--accent-text);
  }
  .problem {
    position: absolute;
    top: var(--space-3);
    right: 0;
    left: 0;
    z-index: 1;
    width: fit-content;
    max-width: min(560px, 90%);
    margin: auto;
    padding: var(--space-1) var(--space-3);
  }
</style>
