<script lang="ts">
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Guides from '../overlay/Guides.svelte';
  import { marks } from './settings.svelte';

  let { open }: { open: OpenDocument } = $props();
  const [from, to] = $derived(marks.gradientLine?.map((point) => open.view.toScreen(point)) ?? []);
</script>

{#if from && to}
  <Guides>
    <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
    <circle cx={from.x} cy={from.y} r="4" />
    <circle cx={to.x} cy={to.y} r="4" />
  </Guides>
{/if}
