<script lang="ts">
  import { clamp } from '@shared/base/geometry/rect';
  import { arrowOf } from '../platform/keys';
  import { formatNumber, parseNumber, tidy } from './numbers';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    value: number | undefined;
    min?: number;
    max?: number;
    /** What the arrow keys add. */
    step?: number | undefined;
    integer?: boolean | undefined;
    unit?: string | undefined;
    placeholder?: string | undefined;
    disabled?: boolean;
    /** The value is within the range. */
    onchange(value: number): void;
    /** Sees typed text first, and returns true if it has dealt with it. */
    ontext?: ((text: string) => boolean) | undefined;
  }

  let {
    label,
    value,
    min = -Infinity,
    max = Infinity,
    step = 1,
    integer,
    unit,
    placeholder,
    disabled,
    onchange,
    ontext,
  }: Props = $props();

  function set(next: number | undefined): void {
    if (next !== undefined) onchange(clamp(integer ? Math.round(next) : tidy(next), min, max));
  }

  function onkeydown(event: KeyboardEvent): void {
    const rise = -(arrowOf(event)?.y ?? 0);
    if (rise === 0) return;
    event.preventDefault();
    set((value ?? 0) + rise * step);
  }
</script>

<span class="number figures" style:--unit-width={value === undefined ? 0 : (unit?.length ?? 0)}>
  <TextField
    {label}
    {placeholder}
    {disabled}
    inputmode="decimal"
    value={value === undefined ? '' : formatNumber(value)}
    onchange={(text) => ontext?.(text) || set(parseNumber(text))}
    onfocus={(event) => event.currentTarget.select()}
    {onkeydown}
  />
  {#if unit && value !== undefined}<span class="unit muted">{unit}</span>{/if}
</span>

<style>
  .number {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    width: var(--number-width, 64px);
  }
  .number :global(input) {
    padding: 0 calc(6px + min(var(--unit-width), 1) * 6px + var(--unit-width) * 6px) 0
      var(--space-1);
    font-variant-numeric: inherit;
    text-align: right;
  }
  .unit {
    position: absolute;
    right: 6px;
    font-size: var(--font-small);
    pointer-events: none;
  }
</style>
