<script lang="ts">
  import { GpuError } from '@shared/base/errors';
  import { contains, fromEdges, translate, type Rect } from '@shared/base/geometry/rect';
  import { outlineOf, type Line } from '@shared/editing/masks/outline';
  import { levelFor } from '@shared/view/camera';
  import { untrack } from 'svelte';
  import { prefersReducedMotion } from 'svelte/motion';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { shortcutText } from '../../../platform/commands.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import Advice from '../overlay/Advice.svelte';

  const STEP_MILLISECONDS = 250;
  const PERIOD = 8;

  let { open }: { open: OpenDocument } = $props();

  let outline = $state.raw<{ lines: readonly Line[]; whole: boolean }>();
  let phase = $state(0);

  const { view, planner } = $derived(open);
  const selection = $derived(open.document.selection);
  const sight = $derived(
    JSON.stringify(open.plan && [translate(open.plan, 0, 0), view.camera, view.size]),
  );
  const marches = $derived(
    selection !== undefined && !open.moving && !prefersReducedMotion.current,
  );

  const line = $derived.by(() => {
    const { scale } = view;
    const origin = view.toScreen({ x: 0, y: 0 });
    const across = (x: number): number => Math.round(origin.x + x * scale) - 0.5;
    const down = (y: number): number => Math.round(origin.y + y * scale) - 0.5;
    return outline?.lines
      .map(
        ({ x, y, width, height }) =>
          `M${across(x)} ${down(y)}L${across(x + width)} ${down(y + height)}`,
      )
      .join('');
  });

  function visibleRect(): Rect {
    const { size, pixelRatio } = view;
    const first = view.toDocument({ x: 0, y: 0 });
    const last = view.toDocument({ x: size.width / pixelRatio, y: size.height / pixelRatio });
    return fromEdges(first.x, first.y, last.x, last.y);
  }

  async function trace(signal: AbortSignal): Promise<void> {
    const { plan: canvas, document } = open;
    if (!selection || !planner || !canvas) return void (outline = undefined);
    const visible = visibleRect();
    const request = { canvas, visible, level: Math.max(0, levelFor(view.camera.zoom)), signal };
    const lines = await outlineOf(planner, selection, document, request);
    if (!signal.aborted) outline = { lines, whole: contains(visible, translate(canvas, 0, 0)) };
  }

  $effect(() => {
    void [selection, planner, sight];
    const tracing = new AbortController();
    // A spent engine is replaced, and its successor traces again.
    untrack(() => trace(tracing.signal)).catch(
      (error) => error instanceof GpuError || toasts.report(error),
    );
    return () => tracing.abort();
  });

  $effect(() => {
    if (!marches) return;
    const timer = setInterval(() => (phase = (phase + 2) % PERIOD), STEP_MILLISECONDS);
    return () => clearInterval(timer);
  });
</script>

{#if line}
  <svg role="img" aria-label="Selection">
    <linearGradient
      id="ants"
      gradientUnits="userSpaceOnUse"
      spreadMethod="repeat"
      x1={phase + 0.5}
      y1="0"
      x2={phase + 0.5 + PERIOD / 2}
      y2={PERIOD / 2}
    >
      <stop offset="0.5" stop-color="#000" />
      <stop offset="0.5" stop-color="#fff" />
    </linearGradient>
    <path d={line} stroke="url(#ants)" stroke-linecap="square" shape-rendering="crispEdges" />
  </svg>
{:else if outline?.whole}
  <Advice>
    The selection is empty, or too faint to outline. {shortcutText('select.none')} removes it.
  </Advice>
{/if}
