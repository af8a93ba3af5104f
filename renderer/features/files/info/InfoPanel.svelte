<script lang="ts">
  import { originalSource } from '@shared/document/references';
  import { contains, rectOf } from '@shared/base/geometry/rect';
  import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
  import { fileFacts, type Fact } from '@shared/files/formats/image-facts';
  import type { PanelProps } from '../../../editor/panel';
  import { host } from '../../../platform/bridge';
  import { explainError } from '../../../ui/explain-error';
  import { documentFiles } from '../../../editor/document-files';
  import { PixelReader } from './pixel-reader.svelte';

  let { workspace, open }: PanelProps = $props();

  const reader = new PixelReader();
  const source = $derived(originalSource(open.document));
  const info = $derived(source ? host.request('images.info', { reference: source }) : undefined);
  const path = $derived(documentFiles.get(open)?.path);

  $effect(() => {
    const { plan, view, moving } = open;
    const { engine } = workspace;
    if (!plan || !engine || !view.pointer || moving) return reader.show(undefined);
    const { x, y } = view.toDocument(view.pointer);
    const at = { x: Math.floor(x - plan.x), y: Math.floor(y - plan.y) };
    const inside = contains(rectOf(plan), { ...at, width: 1, height: 1 });
    reader.show(inside ? { engine, plan, at } : undefined);
  });

  const facts: Fact[] = $derived.by(() => {
    const { depth, space, animation } = open.document;
    const { reading } = reader;
    const channel = (value: number, index: number): string =>
      `${'RGBA'[index]} ${depth === 'f32' ? value.toFixed(3) : value}`;
    return [
      ['Pointer', reading ? `${reading.at.x}, ${reading.at.y}` : '–'],
      ['Pixel', reading?.values.map(channel).join('  ') ?? '–'],
      ['Size', open.plan ? `${open.plan.width} × ${open.plan.height} px` : '–'],
      ['Depth', `${BITS_PER_SAMPLE[depth]} bits${depth === 'f32' ? ', float' : ''}`],
      ['Profile', space.name],
      ...(animation ? [['Frames', String(animation.frames)] as const] : []),
    ];
  });
</script>

{#snippet rows(list: readonly Fact[])}
  {#each list as [label, value] (label)}
    <dt class="muted">{label}</dt>
    <dd class="figures" data-fact={label}>{value}</dd>
  {/each}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<dl tabindex="0">
  {@render rows(facts)}
  {#await info then known}
    {@render rows(known ? fileFacts(known) : [])}
  {:catch error}
    {@render rows([['Source', explainError(error)]])}
  {/await}
  {#if path}{@render rows([['File', path]])}{/if}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 68px minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    margin: 0;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    user-select: text;
  }
</style>
