<script lang="ts">
  import { effectKind } from '@shared/document/effects';
  import { shownEffects } from '@shared/document/effects/styling';
  import type { Layer } from '@shared/document/layer';
  import { layout } from '../../editor/layout.svelte';

  interface Props {
    layer: Layer;
    tabindex: number;
    onselect(): void;
  }

  let { layer, tabindex, onselect }: Props = $props();

  const titles = $derived(shownEffects(layer).map(({ kind }) => effectKind(kind).title));
</script>

{#if layer.styling?.effects.length}
  <button
    type="button"
    class={{ off: titles.length === 0 }}
    aria-label="Effects of {layer.name}"
    title={titles.toReversed().join(', ') || 'Its effects are hidden'}
    {tabindex}
    onclick={() => {
      onselect();
      layout.lower = 'effects';
    }}
  >
    fx
  </button>
{/if}

<style>
  button {
    flex: none;
    width: var(--control-height);
    height: var(--control-height);
    border-radius: var(--radius);
    font-style: italic;
    font-weight: 600;
    text-align: center;
  }
  button:hover {
    background: var(--hover);
  }
  .off {
    color: var(--text-muted);
    text-decoration: line-through;
  }
</style>
