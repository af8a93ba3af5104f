<script lang="ts">
  import { isLocked } from '@shared/document/layer-tree';
  import { handlesOf } from '@shared/document/layer';
  import { applyAffine } from '@shared/base/geometry/affine';
  import { cornersOf } from '@shared/base/geometry/projection';
  import type { Point } from '@shared/base/geometry/rect';
  import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
  import { isOpenShape } from '@shared/imaging/shapes/shape';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Outline from '../overlay/Outline.svelte';
  import Handle from '../overlay/Handle.svelte';
  import { BOX_HANDLES, resizeCursor } from '../overlay/handles';
  import { angleOf, endDrag, selectedFrame, stretchDrag, turnDrag } from './layer-drags';

  /** In screen pixels. */
  const KNOB_DISTANCE = 20;

  let { open }: { open: OpenDocument } = $props();

  const hidden = $derived(
    open.playback.playing || !open.layer.visible || isLocked(open.document, open.layer),
  );
  const frame = $derived(hidden ? undefined : selectedFrame(open));
  const line = $derived(
    frame?.layer.kind === 'shape' && isOpenShape(frame.layer) ? frame.layer : undefined,
  );
  const handles = $derived(
    BOX_HANDLES.filter(({ corner }) => corner || !handlesOf(open.layer).cornersOnly),
  );

  function onScreen(point: Point): Point {
    return open.view.toScreen(frame ? applyAffine(frame.matrix, point) : point);
  }

  const knob = $derived.by(() => {
    if (!frame) return { x: 0, y: 0 };
    const top = onScreen(pointIn(frame.box, { x: 0.5, y: 0 }));
    const middle = onScreen(pointIn(frame.box, CENTRE));
    const beyond = KNOB_DISTANCE / Math.hypot(top.x - middle.x, top.y - middle.y);
    return { x: top.x + (top.x - middle.x) * beyond, y: top.y + (top.y - middle.y) * beyond };
  });
</script>

{#if frame && line}
  {#each ['start', 'end'] as const as name (name)}
    <Handle
      {open}
      {name}
      round
      cursor="move"
      at={onScreen(name === 'end' ? line.extent : { x: 0, y: 0 })}
      begin={() => endDrag(open, frame, line, name)}
    />
  {/each}
{:else if frame}
  {#if !handlesOf(frame.layer).ownOutline}
    <Outline name="layer" corners={cornersOf(frame.box).map(onScreen)} />
  {/if}
  <Handle
    {open}
    name="turn"
    round
    cursor="grab"
    at={knob}
    begin={() => turnDrag(open, frame, open.view.toDocument(knob))}
  />
  {#each handles as { name, place } (name)}
    <Handle
      {open}
      {name}
      cursor={resizeCursor(place, angleOf(frame))}
      at={onScreen(pointIn(frame.box, place))}
      begin={() => stretchDrag(open, frame, place)}
    />
  {/each}
{/if}
