<script lang="ts">
  import Chevron from '@lucide/svelte/icons/chevron-down';
  import { SRGB } from '@shared/pixels/color/color-space';
  import { hexColor } from '@shared/pixels/color/css-color';
  import type { Fill } from '@shared/pixels/color/fill';
  import { sampleRamp } from '@shared/pixels/color/ramp';
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import type { Gesture } from '../../../ui/types';
  import FillControl from '../../controls/FillControl.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import Option from '../options/Option.svelte';

  /** A colour in the bar, with a gradient and any other rows behind a button. */
  interface Props extends Gesture<Fill> {
    label: string;
    value: Fill;
    children?: Snippet;
  }

  let { label, value, children, ...gesture }: Props = $props();

  let shown = $state(false);
</script>

<span class="paint">
  {#if typeof value === 'string'}
    <ColorOption label="{label} colour" caption={label} {value} {...gesture} />
  {:else}
    {const ramp = $derived(
      sampleRamp(value, SRGB).map(
        ({ color, position }) => `${hexColor(color)} ${(position * 100).toFixed(2)}%`,
      ),
    )}
    <Option {label} width={98}>
      <button
        type="button"
        aria-label="{label} gradient"
        style:background="linear-gradient(to right, {ramp.join()})"
        onclick={() => (shown = true)}
      ></button>
    </Option>
  {/if}
  <Popover.Root bind:open={shown}>
    <Popover.Trigger>
      {#snippet child({ props })}<IconButton
          {...props}
          icon={Chevron}
          label="{label} options"
        />{/snippet}
    </Popover.Trigger>
    <Popover.Portal>
      <Popover.Content
        class="popover"
        sideOffset={6}
        collisionPadding={8}
        aria-label="{label} options"
      >
        <div class="rows">
          {@render children?.()}
          <FillControl {label} {value} {...gesture} />
        </div>
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
</span>

<style>
  .paint {
    display: flex;
    flex: none;
    align-items: center;
  }
  button {
    height: var(--control-height);
    box-shadow: inset 0 0 0 1px #80808060;
    border-radius: var(--radius);
  }
  .rows {
    width: 300px;
    max-height: var(--bits-floating-available-height);
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
  }
</style>
