<script lang="ts">
  import SliderField from '../../../ui/SliderField.svelte';

  interface Props {
    label: string;
    value: number;
    min?: number;
    max?: number;
    range?: readonly [number, number];
    unit?: string;
  }

  let { label, value = $bindable(), min = 0, max = 100, range, unit = '%' }: Props = $props();
</script>

<div>
  <span class="muted" aria-hidden="true">{label}</span>
  <SliderField
    {label}
    {value}
    {min}
    {max}
    {range}
    {unit}
    integer
    onchange={(next) => (value = next)}
  />
</div>

<style>
  div {
    --number-width: 56px;
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
  }
  div :global(.slider) {
    flex: none;
    width: 56px;
  }
  @container (width < 700px) {
    div :global(.slider) {
      display: none;
    }
  }
</style>
