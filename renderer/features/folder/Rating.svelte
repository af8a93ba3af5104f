<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import { REJECTED } from '@shared/files/folder/rating';
  import CommandButton from '../../ui/CommandButton.svelte';
  import { picturesToRate, rate } from './actions';
  import type { Folder } from './folder.svelte';
  import Stars from './Stars.svelte';

  let { folder }: { folder: Folder } = $props();

  const rating = $derived(folder.current?.rating ?? 0);
</script>

<Stars
  label="Rating"
  stars={rating}
  onchange={(stars) => rate(folder, picturesToRate(folder), stars)}
/>
<CommandButton command="folder.reject" icon={Ban} pressed={rating === REJECTED} />
