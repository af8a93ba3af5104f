<script lang="ts">
  import OptionSlider from '../options/OptionSlider.svelte';
  import SimilarOptions from '../options/SimilarOptions.svelte';
  import { fills } from './settings.svelte';
</script>

<OptionSlider label="Opacity" min={1} bind:value={fills.bucketOpacity} />
<SimilarOptions settings={fills.area} />
