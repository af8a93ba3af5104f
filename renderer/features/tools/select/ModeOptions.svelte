<script lang="ts">
  import type { SelectionMode } from '@shared/document/selection';
  import Segmented from '../../../ui/Segmented.svelte';
  import type { Option } from '../../../ui/types';
  import { selecting } from './selecting.svelte';

  const MODES: Option<SelectionMode>[] = [
    { value: 'replace', label: 'New' },
    { value: 'add', label: 'Add' },
    { value: 'subtract', label: 'Subtract' },
    { value: 'intersect', label: 'Intersect' },
  ];
</script>

<div>
  <Segmented
    label="Selection mode"
    options={MODES}
    value={selecting.mode}
    onchange={(mode) => (selecting.mode = mode)}
  />
</div>

<style>
  div {
    display: flex;
    flex: none;
    width: 260px;
  }
</style>
