<script lang="ts">
  import { cornersOf } from '@shared/base/geometry/projection';
  import { committed } from '@shared/document/history';
  import { isLocked } from '@shared/document/layer-tree';
  import { untrack } from 'svelte';
  import Outline from '../overlay/Outline.svelte';
  import type { ToolProps } from '../tool';
  import TransformOverlay from '../transform/TransformOverlay.svelte';
  import BoxHandles from './BoxHandles.svelte';
  import LiveLetters from './LiveLetters.svelte';
  import { newBox } from './new-box.svelte';
  import TypingField from './TypingField.svelte';
  import { typist } from './typing.svelte';

  let { open, command }: ToolProps = $props();

  const typing = $derived(typist.current?.open === open ? typist.current : undefined);
  const layer = $derived(typing?.layer ?? open.layer);

  // Leaving the tool or the tab ends the typing, once the page has settled.
  $effect(() => () => queueMicrotask(() => typist.finish()));

  $effect(() => {
    const placed = typing?.placed;
    if (placed && (placed.id !== open.layer.id || isLocked(open.document, placed)))
      untrack(() => typist.finish());
  });

  $effect(() => typing?.follow(committed(open.history)));
</script>

{#if newBox.rect}
  <Outline
    name="new-text"
    corners={cornersOf(newBox.rect).map((corner) => open.view.toScreen(corner))}
  />
{:else if layer.kind === 'text' && layer.box}
  {#if layer.visible && !isLocked(open.document, layer)}<BoxHandles {open} {layer} />{/if}
{:else if layer.kind === 'text' && !typing}
  <TransformOverlay {open} {command} />
{/if}
{#each typing ? [typing] : [] as one (one)}
  <TypingField typing={one} />
  <LiveLetters typing={one} />
{/each}
