<script lang="ts">
  import { untrack } from 'svelte';
  import type { ToolProps } from '../tool';
  import TransformOverlay from '../transform/TransformOverlay.svelte';
  import TypingBox from './TypingBox.svelte';
  import { typist } from './typing.svelte';

  let { open, command }: ToolProps = $props();

  const typed = $derived(typist.current?.layer);

  // Leaving the tool or the tab ends the typing, once the page has settled.
  $effect(() => () => queueMicrotask(() => typist.finish()));

  $effect(() => {
    if (typed && typed.id !== open.layer.id) untrack(() => typist.finish());
  });
</script>

{#if typist.current?.open === open}
  {#key typist.current}<TypingBox typing={typist.current} />{/key}
{:else if open.layer.kind === 'text'}
  <TransformOverlay {open} {command} />
{/if}
