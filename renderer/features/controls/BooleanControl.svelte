<script lang="ts">
  import type { BooleanParameter } from '@shared/operations/declaring/parameters';
  import Checkbox from '../../ui/Checkbox.svelte';
  import type { ControlProps } from './control';

  let { parameter, value, onchange }: ControlProps<BooleanParameter> = $props();
</script>

<Checkbox bare label={parameter.label} checked={value === true} {onchange} />
