<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import {
    addPoint,
    curveAt,
    curveSegments,
    formatCurve,
    movePoint,
    parseCurve,
  } from '@shared/pixels/color/curve';
  import type { Point } from '@shared/base/geometry/rect';
  import type { CurveParameter } from '@shared/operations/declaring/parameters';
  import IconButton from '../../ui/IconButton.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import type { ControlProps } from './control';
  import { InputHistogram } from './input-histogram.svelte';
  import PointBoard from './PointBoard.svelte';

  const SAMPLES = 200;
  const INK = { luma: 'var(--text)', red: '#ef5350', green: '#43b05c', blue: '#4d8dff' };

  let { parameter, value, context, planned, ...gesture }: ControlProps<CurveParameter> = $props();

  let chosen = $state(0);
  const curve = $derived(parseCurve(String(value)) ?? []);
  const selected = $derived(Math.min(chosen, curve.length - 1));
  const point = $derived(curve[selected] ?? { x: 0, y: 0 });
  const input = new InputHistogram(() => ({ context, planned }));

  const line = $derived.by(() => {
    const segments = curveSegments(curve);
    return Array.from(
      { length: SAMPLES + 1 },
      (_, at) => `${at / SAMPLES},${curveAt(segments, at / SAMPLES)}`,
    ).join(' ');
  });

  const bars = $derived.by(() => {
    const counts = [...(input.counts?.[parameter.channel] ?? [])];
    // A spike of pure black or white would flatten the rest.
    const tallest = Math.max(1, ...counts.slice(1, -1));
    return counts
      .map((count, bin) => `V${Math.min(1, count / tallest)}H${(bin + 1) / counts.length}`)
      .join('');
  });

  function set(change: Partial<Point>): void {
    gesture.onchange(formatCurve(movePoint(curve, selected, { ...point, ...change })));
  }
</script>

<div class="curve" style:color={INK[parameter.channel]}>
  <PointBoard
    label="{parameter.label} curve"
    noun="Point"
    items={curve}
    bind:selected={() => selected, (index) => (chosen = index)}
    pointOf={(item) => item}
    add={addPoint}
    move={movePoint}
    onchange={(points) => gesture.onchange(formatCurve(points))}
    onpreview={(points) => gesture.onpreview?.(formatCurve(points))}
    oncancel={gesture.oncancel}
  >
    <svg viewBox="0 0 1 1" preserveAspectRatio="none">
      {#if bars}<path class="bars" role="img" aria-label="Histogram" d="M0,0{bars}V0Z" />{/if}
      <path class="grid" d="M.25,0V1M.5,0V1M.75,0V1M0,.25H1M0,.5H1M0,.75H1M0,0L1,1" />
      <polyline points={line} />
    </svg>
  </PointBoard>
  <div class="point">
    In
    <NumberField
      label="Input"
      value={point.x}
      min={0}
      max={1}
      step={0.01}
      onchange={(x) => set({ x })}
    />
    Out
    <NumberField
      label="Output"
      value={point.y}
      min={0}
      max={1}
      step={0.01}
      onchange={(y) => set({ y })}
    />
    <span></span>
    <IconButton
      icon={RotateCcw}
      label="Reset this curve"
      disabled={value === parameter.default}
      onclick={() => gesture.onchange(undefined)}
    />
  </div>
</div>

<style>
  .curve {
    display: grid;
    flex: 1;
    gap: var(--space-3);
    min-width: 0;
    padding-top: var(--space-2);
  }
  svg {
    display: block;
    width: 100%;
    max-height: clamp(120px, 100vh - 520px, 240px);
    overflow: visible;
    background: var(--field);
    scale: 1 -1;
  }
  .bars {
    fill: currentColor;
    opacity: 0.3;
  }
  .grid,
  polyline {
    fill: none;
    stroke: var(--line);
    vector-effect: non-scaling-stroke;
  }
  polyline {
    stroke: currentColor;
    stroke-width: 1.5;
  }
  .point {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    color: var(--text);
  }
  .point span {
    flex: 1;
  }
</style>
