<script lang="ts">
  import { openObject } from '@shared/editing/masks/select-object';
  import type { ToolProps } from '../tool';
  import { selecting } from './selecting.svelte';
  import ShapeOutline from './ShapeOutline.svelte';

  let { open, command }: ToolProps = $props();

  const { view } = $derived(open);
  const strokes = $derived([
    ...(openObject(open.document)?.strokes ?? []),
    ...(selecting.hint ? [selecting.hint] : []),
  ]);
</script>

<ShapeOutline {open} {command} />
<svg aria-hidden="true" stroke-linecap="round" opacity="0.7">
  {#each strokes as { points, radius, keeps }, index (index)}
    <polyline
      points={[...points, ...points.slice(-1)]
        .map((point) => view.toScreen(point))
        .map(({ x, y }) => `${x},${y}`)
        .join(' ')}
      stroke={keeps ? '#2fd06a' : '#f0443c'}
      stroke-width={2 * radius * view.scale}
    />
  {/each}
</svg>
