<script lang="ts">
  import type { Pages } from '@shared/operations/declaring/operation';
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';
  import PickButton from './PickButton.svelte';

  interface Props extends Pick<ControlProps, 'context' | 'planned'> {
    pages: Pages;
    value: string | undefined;
    /** The sections in which something has been changed. */
    changed: readonly string[];
    onchange(section: string): void;
  }

  let { pages, value, changed, context, planned, onchange }: Props = $props();
  const name = $props.id();

  function onpick(text: string): void {
    const color = parseCssColor(text);
    const section = color && pages.sectionFor(color);
    if (section) onchange(section);
    else toasts.inform('That spot is grey. Pick one that has a colour.');
  }
</script>

<div class="chooser">
  <div role="radiogroup" aria-label={pages.label}>
    {#each Object.entries(pages.swatches) as [section, color] (section)}
      <label class={{ changed: changed.includes(section) }} title={section}>
        <input
          type="radio"
          {name}
          aria-label={section}
          checked={section === value}
          style:background={color}
          onclick={() => onchange(section)}
        />
      </label>
    {/each}
  </div>
  <PickButton {context} {planned} {onpick} />
</div>

<style>
  div {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: space-between;
  }
  .chooser {
    gap: var(--space-3);
  }
  label {
    position: relative;
    display: grid;
    place-items: center;
    width: 24px;
    height: 32px;
  }
  input {
    width: 16px;
    height: 16px;
    border-radius: 50%;
    appearance: none;
  }
  input:checked {
    box-shadow:
      0 0 0 2px var(--surface),
      0 0 0 3.5px var(--text);
    outline-offset: 4px;
  }
  .changed::after {
    position: absolute;
    bottom: -1px;
    width: 3px;
    height: 3px;
    border-radius: 50%;
    background: var(--text-muted);
    content: '';
  }
</style>
