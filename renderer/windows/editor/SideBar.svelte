<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import HistogramPanel from '../../features/histogram/HistogramPanel.svelte';
  import Splitter from '../../ui/Splitter.svelte';
  import Staggered from '../../ui/Staggered.svelte';
  import Dock from './Dock.svelte';
  import { layout } from '../../editor/layout.svelte';
  import type { PanelProps } from '../../editor/panel';
  import { PANELS } from './panels';

  const LEAST_HEIGHT = 140;
  /** Enough for an operation's first few controls. */
  const LEAST_LOWER_HEIGHT = 220;

  let panelProps: PanelProps = $props();
  let height = $state(0);
  let shownHeight = $state(0);
  const greatestHeight = $derived(Math.max(LEAST_HEIGHT, height - LEAST_LOWER_HEIGHT));
  const upperHeight = $derived(clamp(layout.upperHeight, LEAST_HEIGHT, greatestHeight));
  const fits = $derived(
    !layout.upperFixed && PANELS.find(({ id }) => id === layout.upper)?.givesUpRoom,
  );
</script>

<aside>
  {#if layout.histogram}<HistogramPanel {...panelProps} />{/if}
  <div class="docks" bind:clientHeight={height}>
    <div
      class="upper"
      bind:clientHeight={shownHeight}
      style:height={fits ? undefined : `${upperHeight}px`}
      style:max-height="{upperHeight}px"
      style:min-height="{LEAST_HEIGHT}px"
    >
      <Staggered><Dock dock="upper" {...panelProps} /></Staggered>
    </div>
    <Splitter
      label="Height of the upper panel"
      side="above"
      height={fits ? shownHeight : upperHeight}
      min={LEAST_HEIGHT}
      max={greatestHeight}
      onchange={(next) => ([layout.upperHeight, layout.upperFixed] = [next, true])}
      onreset={() => layout.fitUpper()}
    />
    <div class="lower"><Staggered><Dock dock="lower" {...panelProps} /></Staggered></div>
  </div>
</aside>

<style>
  aside,
  div {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  aside {
    flex: none;
    width: 312px;
    border-left: 1px solid var(--line);
  }
  .docks,
  .lower {
    flex: 1;
  }
  .upper {
    flex: none;
  }
</style>
