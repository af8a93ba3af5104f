<script lang="ts">
  import Swap from '@lucide/svelte/icons/arrow-left-right';
  import { opaqueHex } from '@shared/pixels/color/css-color';
  import { Popover } from 'bits-ui';
  import CommandButton from '../../../ui/CommandButton.svelte';
  import ColorPicker from './ColorPicker.svelte';
  import { colors } from './colors.svelte';
</script>

{#snippet well(role: 'foreground' | 'background', label: string)}
  <Popover.Root>
    <Popover.Trigger>
      {#snippet child({ props })}
        <button
          {...props}
          type="button"
          class={role}
          aria-label={label}
          title="{label}: {opaqueHex(colors[role])}"
          style:background={opaqueHex(colors[role])}
        ></button>
      {/snippet}
    </Popover.Trigger>
    <Popover.Portal>
      <Popover.Content
        class="popover"
        side="right"
        align="end"
        sideOffset={16}
        collisionPadding={8}
        aria-label={label}
      >
        <ColorPicker color={colors[role]} onchange={(color) => (colors[role] = color)} />
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
{/snippet}

<div class="colors">
  <div class="wells">
    {@render well('foreground', 'Foreground colour')}
    {@render well('background', 'Background colour')}
  </div>
  <CommandButton command="colors.swap" icon={Swap} />
</div>

<style>
  .colors {
    display: grid;
    flex: none;
    justify-items: center;
    gap: 2px;
    margin-top: var(--space-2);
  }
  .wells {
    position: relative;
    width: 30px;
    height: 30px;
  }
  button {
    position: absolute;
    width: 20px;
    height: 20px;
    border-radius: 4px;
    box-shadow:
      inset 0 0 0 1px #808080b0,
      0 0 0 1.5px var(--surface);
  }
  .foreground {
    top: 0;
    left: 0;
    z-index: 1;
  }
  .background {
    right: 0;
    bottom: 0;
  }
</style>
