<script lang="ts">
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import { clamp } from '@shared/base/geometry/rect';
  import TextField from './TextField.svelte';
  import type { Gesture } from './types';

  interface Props extends Gesture<string> {
    label: string;
    /** Any CSS colour. Typed text is passed on as it is, so the owner checks it. */
    value: string;
  }

  let { label, value, onchange, onpreview, oncancel }: Props = $props();

  const hex = (channel: number): string =>
    Math.round(clamp(channel, 0, 1) * 255)
      .toString(16)
      .padStart(2, '0');
  const rgba = $derived(parseCssColor(value) ?? [0, 0, 0, 1]);
  // The system's picker has no alpha. Choosing a colour for something invisible is meant to show it.
  const alpha = $derived(rgba[3] > 0 && rgba[3] < 1 ? hex(rgba[3]) : '');
</script>

<div class="color">
  <span class="swatch">
    <span style:background-color={value}></span>
    <input
      type="color"
      aria-label="Pick {label}"
      value="#{rgba.slice(0, 3).map(hex).join('')}"
      oninput={({ currentTarget }) => onpreview?.(currentTarget.value + alpha)}
      onchange={({ currentTarget }) => onchange(currentTarget.value + alpha)}
      onblur={oncancel}
    />
  </span>
  <TextField {label} {value} {onchange} placeholder="None" />
</div>

<style>
  .color {
    display: flex;
    flex: 1;
    gap: var(--space-1);
    min-width: 0;
  }
  .swatch {
    position: relative;
    flex: none;
    width: var(--control-height);
    border-radius: var(--radius);
    background: var(--checkerboard);
  }
  .swatch > * {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
  input {
    opacity: 0;
  }
  .swatch:has(:focus-visible) {
    outline: 1.5px solid var(--accent-text);
    outline-offset: 1px;
  }
</style>
