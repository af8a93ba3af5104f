<script lang="ts">
  import Segmented from '../../../ui/Segmented.svelte';
  import type { Option as Choice } from '../../../ui/types';
  import Option from '../options/Option.svelte';
  import ModeOptions from './ModeOptions.svelte';
  import { selecting } from './selecting.svelte';

  const WAYS: Choice<typeof selecting.objectBy>[] = [
    { value: 'box', label: 'Box' },
    { value: 'strokes', label: 'Strokes' },
  ];
</script>

<Option width={130}>
  <Segmented
    label="Find the object by"
    options={WAYS}
    value={selecting.objectBy}
    onchange={(way) => (selecting.objectBy = way)}
  />
</Option>
<ModeOptions />
