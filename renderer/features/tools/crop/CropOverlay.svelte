<script lang="ts">
  import { BOX_PLACES } from '@shared/base/geometry/anchor';
  import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
  import type { Rect } from '@shared/base/geometry/rect';
  import type { Document } from '@shared/document/document';
  import { cutsPicture } from '@shared/editing/cropping';
  import { followGeometry } from '@shared/editing/following';
  import type { DocumentPlanOptions } from '@shared/planning/layers/layer-planner';
  import { untrack } from 'svelte';
  import { LivePlan } from '../../../editor/live-plan.svelte';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Outline from '../overlay/Outline.svelte';
  import Handle from '../overlay/Handle.svelte';
  import { resizeCursor } from '../overlay/handles';
  import { resizeBox } from './crop-drags';
  import { cropSession } from './crop-session.svelte';

  let { open }: { open: OpenDocument } = $props();

  const showsResult = $derived(cropSession.showsResult(open));
  const crop = $derived(showsResult ? undefined : cropSession.current(open));
  const present = $derived(showsResult ? undefined : cropSession.present(open));
  const angle = $derived(crop?.angle ?? 0);

  const uncut = new LivePlan();
  const needsUncut = $derived(present !== undefined && (angle !== 0 || cutsPicture(present)));

  $effect(() => {
    const { planner, moment } = open;
    if (!planner || !present || !needsUncut) return;
    const { before, after } = present.uncut(angle);
    const { canvas } = present;
    const complete = (options: DocumentPlanOptions): Promise<Document> => {
      plannedFor = canvas;
      return followGeometry(planner, before, after, options);
    };
    untrack(() => uncut.request({ planner, document: after, moment, focus: undefined, complete }));
  });

  /** Where the picture that is being planned belongs. */
  let plannedFor: Rect | undefined;
  $effect(() => {
    const { plan } = uncut;
    if (!needsUncut) open.standIn = uncut.plan = undefined;
    else if (plan && plannedFor) open.standIn = { ...plan, x: plannedFor.x, y: plannedFor.y };
  });

  // Leaving the tool or the tab drops the crop, once the page has settled.
  $effect(() => {
    const shown = open;
    return () =>
      queueMicrotask(() => {
        shown.standIn = undefined;
        cropSession.reopen();
        cropSession.drop();
      });
  });
</script>

{#if crop}
  {const middle = $derived(open.view.toScreen(pointIn(crop.box, CENTRE)))}
  <div
    class={{ shaded: cutsPicture(crop) }}
    style:left="{middle.x}px"
    style:top="{middle.y}px"
    style:width="{crop.box.width * open.view.scale}px"
    style:height="{crop.box.height * open.view.scale}px"
  ></div>
  {#each BOX_PLACES as { name, place } (name)}
    <Handle
      {open}
      {name}
      cursor={resizeCursor(place)}
      at={open.view.toScreen(pointIn(crop.box, place))}
      begin={() => resizeBox(open, crop, place)}
    />
  {/each}
{/if}
{#if cropSession.line}
  <Outline name="level" corners={cropSession.line.map((end) => open.view.toScreen(end))} />
{/if}

<style>
  div {
    position: absolute;
    outline: 1px solid #fff;
    translate: -50% -50%;
  }
  .shaded {
    box-shadow: 0 0 0 200vmax #0009;
  }
  /* The thirds. */
  .shaded::before,
  .shaded::after {
    content: '';
    position: absolute;
    inset: 0 33.33%;
    border: solid #ffffff59;
    border-width: 0 1px;
  }
  .shaded::after {
    inset: 33.33% 0;
    border-width: 1px 0;
  }
</style>
