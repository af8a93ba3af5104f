<script lang="ts">
  import { ANCHORS, type Anchor } from '@shared/base/geometry/anchor';
  import type { Size } from '@shared/base/geometry/rect';
  import Field from '../../ui/Field.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import { labelOf } from '../../ui/words';
  import SizeDialog from './SizeDialog.svelte';

  const OPTIONS = ANCHORS.map((value) => ({ value, label: labelOf(value) }));

  let { original, onclose }: { original: Size } & Answering<{ size: Size; anchor: Anchor }> =
    $props();

  let size = $derived(original);
  let anchor = $state<Anchor>('center');
</script>

<SizeDialog
  title="Canvas Size"
  action="Resize"
  bind:size
  {original}
  onaccept={() => onclose({ size, anchor })}
  oncancel={() => onclose()}
>
  <Field label="Anchor" description="Where the picture stands on the new canvas.">
    <Segmented
      label="Anchor"
      value={anchor}
      options={OPTIONS}
      columns={3}
      onchange={(chosen) => (anchor = chosen)}
    />
  </Field>
</SizeDialog>
