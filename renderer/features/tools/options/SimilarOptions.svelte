<script lang="ts">
  import Checkbox from '../../../ui/Checkbox.svelte';
  import OptionSlider from './OptionSlider.svelte';
  import type { SimilarSettings } from './similar-settings.svelte';

  let { settings }: { settings: SimilarSettings } = $props();
  const change = (changes: Partial<SimilarSettings>): unknown => Object.assign(settings, changes);
</script>

<OptionSlider
  label="Tolerance"
  max={255}
  unit=""
  bind:value={() => settings.tolerance, (tolerance) => change({ tolerance })}
/>
<div>
  <Checkbox
    label="Contiguous"
    checked={settings.contiguous}
    onchange={(contiguous) => change({ contiguous })}
  />
  <Checkbox
    label="Smooth edge"
    checked={settings.smooth}
    onchange={(smooth) => change({ smooth })}
  />
  <Checkbox
    label="All layers"
    checked={settings.allLayers}
    onchange={(allLayers) => change({ allLayers })}
  />
</div>

<style>
  div {
    display: flex;
    flex: none;
    gap: var(--space-3);
  }
</style>
