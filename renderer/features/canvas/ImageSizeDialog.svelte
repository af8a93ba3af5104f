<script lang="ts">
  import type { Size } from '@shared/base/geometry/rect';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Field from '../../ui/Field.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import SizeDialog from './SizeDialog.svelte';

  let { original, onclose }: { original: Size } & Answering<Size> = $props();

  let size = $derived(original);
  let linked = $state(true);
</script>

<SizeDialog
  title="Image Size"
  action="Resize"
  bind:size
  {original}
  {linked}
  onaccept={() => onclose(size)}
  oncancel={() => onclose()}
>
  <Field label="">
    <Checkbox label="Keep proportions" checked={linked} onchange={(on) => (linked = on)} />
  </Field>
</SizeDialog>
