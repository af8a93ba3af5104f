<script lang="ts">
  import Pipette from '@lucide/svelte/icons/pipette';
  import { sampleColor } from '@shared/imaging/statistics/sample-color';
  import { onDestroy } from 'svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';

  interface Props extends Pick<ControlProps, 'context' | 'planned'> {
    /** Gets the CSS colour that was clicked in the step's input. */
    onpick(color: string): void;
  }

  let { context, planned, onpick }: Props = $props();

  let picking = $state.raw<AbortController>();
  onDestroy(() => picking?.abort());

  async function pick(): Promise<void> {
    const { signal } = (picking = new AbortController());
    try {
      const position = await context.pickPosition?.(signal);
      if (!position || !planned || !context.engine) return;
      const color = await sampleColor(context.engine, planned.input.at(0), position);
      if (!signal.aborted) onpick(color);
    } finally {
      picking = undefined;
    }
  }
</script>

{#if context.pickPosition}
  <IconButton
    icon={Pipette}
    label="Pick from the picture"
    pressed={picking !== undefined}
    disabled={!planned}
    onclick={() => (picking ? picking.abort() : pick().catch(toasts.report))}
  />
{/if}
