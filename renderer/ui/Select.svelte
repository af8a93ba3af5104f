<script lang="ts" generics="Value extends string">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { Option } from './types';

  interface Props {
    label: string;
    value: Value;
    options: readonly Option<Value>[];
    disabled?: boolean;
    onchange(value: Value): void;
  }

  let { label, value, options, disabled, onchange }: Props = $props();

  /** While the list is open, keys are neither shortcuts nor answers to a dialog. */
  function onkeydown(event: KeyboardEvent): void {
    if ((event.currentTarget as Element).matches(':open')) event.stopPropagation();
  }
</script>

<span class="select">
  <select
    class="field"
    aria-label={label}
    {disabled}
    {value}
    {onkeydown}
    onchange={({ currentTarget }) => {
      const chosen = currentTarget.value as Value;
      // The choice shows only once it comes back as `value`, since it can be refused.
      currentTarget.value = value;
      onchange(chosen);
    }}
  >
    {#each options as option (option.value)}
      <option value={option.value}>{option.label}</option>
    {/each}
  </select>
  <ChevronDown />
</span>

<style>
  .select {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
  }
  .select > :global(.lucide) {
    position: absolute;
    right: 6px;
    width: 12px;
    color: var(--text-muted);
    pointer-events: none;
  }
  select,
  ::picker(select) {
    appearance: base-select;
  }
  select {
    display: block;
    width: 100%;
    min-height: 0;
    padding-right: var(--space-5);
    overflow: clip;
    overflow-clip-margin: content-box;
    line-height: var(--control-height);
    white-space: nowrap;
  }
  select::picker-icon {
    display: none;
  }
  ::picker(select) {
    position-try-order: normal;
    max-height: 60vh;
    margin: var(--space-1) 0;
    padding: var(--space-1);
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    color: var(--text);
  }
  option {
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    outline: none;
  }
  option:is(:hover, :focus-visible) {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
