<script lang="ts">
  import type { Path } from '@shared/document/marks/paint';
  import { untrack } from 'svelte';
  import Guides from '../overlay/Guides.svelte';
  import type { ToolProps } from '../tool';
  import { cloneSourceOf } from './clone-source';
  import { brushOf, marks } from './settings.svelte';
  import { warmUp } from './warm-up';

  let { open, command }: ToolProps = $props();

  const { view } = $derived(open);
  const radius = $derived(((brushOf(command)?.size ?? 0) * view.scale) / 2);

  const source = $derived.by(() => {
    const { point, offset } = cloneSourceOf(open) ?? {};
    if (command !== 'tool.clone' || !point) return undefined;
    if (!offset || !view.pointer) return view.toScreen(point);
    return { x: view.pointer.x + offset.x * view.scale, y: view.pointer.y + offset.y * view.scale };
  });

  const target = $derived(`${open.layer.id} ${open.editingMask} ${open.plan !== undefined}`);

  $effect(() => {
    void target;
    const erasing = command === 'tool.eraser';
    // Whatever stops this is reported when a real stroke meets it.
    untrack(() => warmUp(open, erasing)).catch(() => undefined);
  });

  function lineOf({ points }: Path): string {
    const onScreen = points.map(([x, y]) => view.toScreen({ x, y }));
    return `M${onScreen.map(({ x, y }) => `${x} ${y}`).join('L')}h0`;
  }
</script>

{#if marks.healing.length > 0}
  <svg aria-hidden="true" stroke="#0007" stroke-linecap="round">
    {#each marks.healing as path, index (index)}
      <path d={lineOf(path)} stroke-width={2 * (path.points[0]?.[2] ?? 0) * view.scale} />
    {/each}
  </svg>
{/if}
{#if view.pointer || source}
  <Guides>
    {#if view.pointer}<circle cx={view.pointer.x} cy={view.pointer.y} r={radius} />{/if}
    {#if source}<path d="M{source.x - 6} {source.y}h12m-6 -6v12" />{/if}
  </Guides>
{/if}
