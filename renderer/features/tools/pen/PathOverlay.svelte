<script lang="ts">
  import { isAffine } from '@shared/base/geometry/affine';
  import { cornersOf } from '@shared/base/geometry/projection';
  import type { Point } from '@shared/base/geometry/rect';
  import { knotOf } from '@shared/editing/paths/path-edits';
  import { curveBetween, curvesOf, flatten, projectPath } from '@shared/imaging/shapes/path';
  import type { Curve } from '@shared/base/geometry/bezier';
  import type { BezierPath } from '@shared/imaging/shapes/path';
  import Guides from '../overlay/Guides.svelte';
  import Outline from '../overlay/Outline.svelte';
  import type { ToolProps } from '../tool';
  import { pen, shownPath, type ShownPath } from './pen.svelte';

  let { open, command }: ToolProps = $props();

  const { view } = $derived(open);
  const shown = $derived.by(() => {
    const path = open.layer.visible ? shownPath(open) : undefined;
    return path?.of === 'shape' && command === 'tool.pen' ? undefined : path;
  });

  const text = ({ x, y }: Point): string => `${x.toFixed(2)} ${y.toFixed(2)}`;
  const curveText = ([, ...rest]: Curve): string => `C${rest.map(text).join(' ')}`;

  /** Perspective bends a curve into something that is no longer one. */
  function drawable({ path, onScreen, toScreen }: ShownPath): BezierPath {
    if (isAffine(toScreen)) return onScreen;
    const pieces = path.map((one) => ({ ...one, knots: flatten(one, 0.2 / view.scale).points }));
    return projectPath(pieces, toScreen);
  }

  /** All of a kind are one element, since there may be thousands. */
  function dots(points: readonly (Point | undefined)[]): string {
    const { width, height } = view.size;
    const isSeen = ({ x, y }: Point): boolean =>
      x > -9 && y > -9 && x < width + 9 && y < height + 9;
    return points.map((point) => (point && isSeen(point) ? `M${text(point)}h0` : '')).join('');
  }

  const outline = $derived(
    (shown ? drawable(shown) : [])
      .map(
        (one) =>
          `M${one.knots.slice(0, 1).map(text).join()}${curvesOf(one).map(curveText).join('')}`,
      )
      .join(''),
  );
  const arms = $derived(
    (shown?.handles ?? []).flatMap((place) => {
      const knot = shown && knotOf(shown.onScreen, place);
      const handle = knot?.[place.side];
      return handle ? [{ knot, handle }] : [];
    }),
  );
  const marks = $derived([
    { name: 'handles', cap: 'round', d: dots(arms.map(({ handle }) => handle)) },
    { name: 'points', cap: 'square', d: dots(shown?.onScreen.flatMap(({ knots }) => knots) ?? []) },
  ] as const);
  const chosen = $derived(dots(shown?.places.map((place) => knotOf(shown.onScreen, place)) ?? []));
  const tip = $derived(shown?.tip && knotOf(shown.onScreen, shown.tip));
</script>

{#if tip && view.pointer && !open.moving}
  <Guides><path d="M{text(tip)}{curveText(curveBetween(tip, view.pointer))}" /></Guides>
{/if}
{#if shown}
  <Outline
    name="path"
    thin
    d={outline + arms.map(({ knot, handle }) => `M${text(knot)}L${text(handle)}`).join('')}
  />
  <svg aria-hidden="true">
    {#each marks as { name, cap, d } (name)}
      <path data-marks={name} {d} stroke="var(--accent)" stroke-width="8" stroke-linecap={cap} />
      <path {d} stroke="#fff" stroke-width="5" stroke-linecap={cap} />
    {/each}
    <path
      data-marks="chosen"
      d={chosen}
      stroke="var(--accent)"
      stroke-width="6"
      stroke-linecap="square"
    />
  </svg>
{/if}
{#if pen.marquee}<Outline name="marquee" corners={cornersOf(pen.marquee)} />{/if}
