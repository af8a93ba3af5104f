<script lang="ts">
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import Outline from '../overlay/Outline.svelte';
  import { insetsOf } from './placed-insets';

  let { open }: { open: OpenDocument } = $props();

  const corners = $derived(
    insetsOf(open)
      .find(({ stepId }) => stepId === open.step?.id)
      ?.corners.map((corner) => open.view.toScreen(corner)),
  );
</script>

{#if corners && !open.playback.playing}<Outline name="inset" {corners} />{/if}
