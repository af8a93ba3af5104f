<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import Splitter from '../../ui/Splitter.svelte';
  import Staggered from '../../ui/Staggered.svelte';
  import Dock from './Dock.svelte';
  import { layout } from '../../editor/layout.svelte';
  import type { PanelProps } from '../../editor/panel';

  const LEAST_HEIGHT = 140;
  /** Enough for an operation's first few controls. */
  const LEAST_LOWER_HEIGHT = 220;

  let panelProps: PanelProps = $props();
  let height = $state(0);
  const greatestHeight = $derived(Math.max(LEAST_HEIGHT, height - LEAST_LOWER_HEIGHT));
  const upperHeight = $derived(clamp(layout.upperHeight, LEAST_HEIGHT, greatestHeight));
</script>

<aside bind:clientHeight={height} style:--upper-height="{upperHeight}px">
  <div><Staggered><Dock dock="upper" {...panelProps} /></Staggered></div>
  <Splitter
    label="Height of the upper panel"
    side="above"
    height={upperHeight}
    min={LEAST_HEIGHT}
    max={greatestHeight}
    onchange={(next) => (layout.upperHeight = next)}
  />
  <div><Staggered><Dock dock="lower" {...panelProps} /></Staggered></div>
</aside>

<style>
  aside {
    display: grid;
    flex: none;
    grid-template: var(--upper-height) 4px minmax(0, 1fr) / minmax(0, 1fr);
    width: 312px;
    border-left: 1px solid var(--line);
  }
  div {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
</style>
