<script lang="ts">
  import { isLocked } from '@shared/document/layer-tree';
  import { handlesOf } from '@shared/document/layer';
  import { applyAffine } from '@shared/base/geometry/affine';
  import { cornersOf } from '@shared/base/geometry/projection';
  import type { Point } from '@shared/base/geometry/rect';
  import { BOX_PLACES } from '@shared/base/geometry/anchor';
  import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
  import { isOpenShape } from '@shared/imaging/shapes/shape';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Outline from '../overlay/Outline.svelte';
  import Handle from '../overlay/Handle.svelte';
  import { resizeCursor } from '../overlay/handles';
  import { angleOf, endDrag, selectedBox, stretchDrag, turnDrag } from './layer-drags';

  /** In screen pixels. */
  const KNOB_DISTANCE = 20;

  let { open }: { open: OpenDocument } = $props();

  const hidden = $derived(
    open.playback.playing ||
      open.layers.every(({ visible }) => !visible) ||
      open.layers.some((layer) => isLocked(open.document, layer)),
  );
  const box = $derived(hidden ? undefined : selectedBox(open));
  const line = $derived(
    box?.layer.kind === 'shape' && isOpenShape(box.layer) ? box.layer : undefined,
  );
  const handles = $derived(
    BOX_PLACES.filter(({ corner }) => corner || !(box && handlesOf(box.layer).cornersOnly)),
  );

  function onScreen(point: Point): Point {
    return open.view.toScreen(box ? applyAffine(box.matrix, point) : point);
  }

  const knob = $derived.by(() => {
    if (!box) return { x: 0, y: 0 };
    const top = onScreen(pointIn(box.bounds, { x: 0.5, y: 0 }));
    const middle = onScreen(pointIn(box.bounds, CENTRE));
    const beyond = KNOB_DISTANCE / Math.hypot(top.x - middle.x, top.y - middle.y);
    return { x: top.x + (top.x - middle.x) * beyond, y: top.y + (top.y - middle.y) * beyond };
  });
</script>

{#if box && line}
  {#each ['start', 'end'] as const as name (name)}
    <Handle
      {open}
      {name}
      round
      cursor="move"
      at={onScreen(name === 'end' ? line.extent : { x: 0, y: 0 })}
      begin={() => endDrag(open, box, line, name)}
    />
  {/each}
{:else if box}
  {#if !handlesOf(box.layer).ownOutline}
    <Outline name="layer" corners={cornersOf(box.bounds).map(onScreen)} />
  {/if}
  <Handle
    {open}
    name="turn"
    round
    cursor="grab"
    at={knob}
    begin={() => turnDrag(open, box, open.view.toDocument(knob))}
  />
  {#each handles as { name, place } (name)}
    <Handle
      {open}
      {name}
      cursor={resizeCursor(place, angleOf(box))}
      at={onScreen(pointIn(box.bounds, place))}
      begin={() => stretchDrag(open, box, place)}
    />
  {/each}
{/if}
