<script lang="ts">
  import { withMarkerNumber } from '@shared/document/markers';
  import { MAX_MARKER_NUMBER } from '@shared/imaging/annotations/marker';
  import { MAX_MARKER_SIZE, MIN_MARKER_SIZE } from '@shared/imaging/annotations/marker';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import NumberOption from '../options/NumberOption.svelte';
  import { markerStyle } from './styles';

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(markerStyle.shown(open));
  const marker = $derived(open.layer.kind === 'marker' ? open.layer : undefined);
</script>

<ColorOption label="Marker colour" value={style.color} {...markerStyle.gesture(open, 'color')} />
<NumberOption
  caption="Size"
  width={64}
  label="Marker size"
  unit="px"
  integer
  min={MIN_MARKER_SIZE}
  max={MAX_MARKER_SIZE}
  value={style.size}
  onchange={(size) => markerStyle.set(open, { size })}
/>
{#if marker}
  <NumberOption
    caption="Number"
    width={48}
    label="Marker number"
    integer
    min={0}
    max={MAX_MARKER_NUMBER}
    value={marker.number}
    onchange={(number) =>
      open.edit('Renumber Marker', (document) => withMarkerNumber(document, marker, number))}
  />
{/if}
