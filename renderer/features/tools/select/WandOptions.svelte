<script lang="ts">
  import SimilarOptions from '../options/SimilarOptions.svelte';
  import ModeOptions from './ModeOptions.svelte';
  import { selecting } from './selecting.svelte';
</script>

<ModeOptions />
<SimilarOptions settings={selecting.wand} />
