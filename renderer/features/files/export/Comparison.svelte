<script lang="ts">
  import type { Engine } from '@shared/engine/engine';
  import { clamp, type Point } from '@shared/base/geometry/rect';
  import type { Plan } from '@shared/imaging/plans/plan';
  import { fit, type Camera } from '@shared/view/camera';
  import { arrowOf } from '../../../platform/keys';
  import Segmented from '../../../ui/Segmented.svelte';
  import ComparisonPane from './ComparisonPane.svelte';

  interface Props {
    engine: Engine | undefined;
    before: Plan;
    after: Plan | undefined;
    afterLabel: string;
  }

  let { engine, before, after, afterLabel }: Props = $props();

  const ZOOMS = [
    { value: 'fit', label: 'Fit' },
    { value: '1', label: '100%' },
    { value: '2', label: '200%' },
    { value: '4', label: '400%' },
  ];
  const KEY_STEP = 60;

  /** Compression can be judged only at full size or more. */
  let zoom = $state('1');
  /** The point in the middle of both panes, as fractions of the picture. */
  let centre = $state.raw<Point>({ x: 0.5, y: 0.5 });
  let view = $state.raw({ width: 0, height: 0 });

  const scaled = $derived({
    width: before.width * Number(zoom),
    height: before.height * Number(zoom),
  });
  const camera: Camera = $derived.by(() => {
    if (zoom === 'fit') return fit(before, view, 0, 1);
    const { x, y } = keptInside(centre);
    return {
      zoom: Number(zoom),
      x: Math.round(view.width / 2 - x * scaled.width),
      y: Math.round(view.height / 2 - y * scaled.height),
    };
  });

  function keptInside({ x, y }: Point): Point {
    const limit = (fraction: number, side: 'width' | 'height'): number => {
      const half = Math.min(0.5, view[side] / scaled[side] / 2);
      return clamp(fraction, half, 1 - half);
    };
    return { x: limit(x, 'width'), y: limit(y, 'height') };
  }

  function move(dx: number, dy: number): void {
    if (zoom === 'fit') return;
    const { x, y } = keptInside(centre);
    centre = {
      x: x - (dx * devicePixelRatio) / scaled.width,
      y: y - (dy * devicePixelRatio) / scaled.height,
    };
  }

  function onkeydown(event: KeyboardEvent): void {
    const direction = arrowOf(event);
    if (direction) move(-direction.x * KEY_STEP, -direction.y * KEY_STEP);
  }
</script>

<div class="comparison">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="panes"
    role="application"
    aria-label="Before and after. Drag or use the arrow keys to move."
    tabindex="0"
    {onkeydown}
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={(event) => event.buttons && move(event.movementX, event.movementY)}
    onwheel={(event) => move(-event.deltaX, -event.deltaY)}
  >
    <ComparisonPane
      label="Before"
      {engine}
      plan={before}
      {camera}
      onresize={(size) => (view = size)}
    />
    <ComparisonPane label="After: {afterLabel}" {engine} plan={after} {camera} />
  </div>
  <div class="bar">
    <span class="muted">Drag to compare another part.</span>
    <div class="zoom">
      <Segmented label="Zoom" value={zoom} options={ZOOMS} onchange={(value) => (zoom = value)} />
    </div>
  </div>
</div>

<style>
  .comparison {
    display: grid;
    grid-template-rows: minmax(0, 1fr) auto;
    gap: var(--space-2);
    min-height: 0;
  }
  .panes {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 2px;
    overflow: hidden;
    border-radius: var(--radius);
    outline-offset: 1px;
    cursor: grab;
  }
  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .zoom {
    display: flex;
    width: 220px;
  }
</style>
