<script lang="ts">
  import Segmented from '../../../ui/Segmented.svelte';
  import OptionSlider from '../options/OptionSlider.svelte';
  import { fills } from './settings.svelte';

  const SHAPES = [
    { value: 'linear', label: 'Linear' },
    { value: 'radial', label: 'Radial' },
  ] as const;
  const ENDINGS = [
    { value: 'background', label: 'To background' },
    { value: 'transparent', label: 'To transparent' },
  ] as const;
</script>

<div style:width="120px">
  <Segmented
    label="Shape"
    options={SHAPES}
    value={fills.shape}
    onchange={(shape) => (fills.shape = shape)}
  />
</div>
<div style:width="216px">
  <Segmented
    label="Ending"
    options={ENDINGS}
    value={fills.ending}
    onchange={(ending) => (fills.ending = ending)}
  />
</div>
<OptionSlider label="Opacity" min={1} bind:value={fills.gradientOpacity} />

<style>
  div {
    display: flex;
    flex: none;
  }
</style>
