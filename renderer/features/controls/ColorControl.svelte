<script lang="ts">
  import type { ColorParameter } from '@shared/operations/declaring/parameters';
  import ColorField from '../../ui/ColorField.svelte';
  import type { ControlProps } from './control';
  import PickButton from './PickButton.svelte';

  let {
    parameter,
    value,
    context,
    planned,
    onchange,
    onpreview,
    oncancel,
  }: ControlProps<ColorParameter> = $props();
</script>

<ColorField
  {onpreview}
  {oncancel}
  label={parameter.label}
  value={typeof value === 'string' ? value : ''}
  onchange={(text) => onchange(text.trim() || undefined)}
/>
{#if parameter.pickable}<PickButton {context} {planned} onpick={onchange} />{/if}
