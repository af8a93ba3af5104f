<script lang="ts">
  import Pipette from '@lucide/svelte/icons/pipette';
  import type { ColorParameter } from '@shared/operations/declaring/parameters';
  import { sampleColor } from '@shared/imaging/statistics/sample-color';
  import { onDestroy } from 'svelte';
  import ColorField from '../../ui/ColorField.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';

  let { parameter, value, context, planned, ...gesture }: ControlProps<ColorParameter> = $props();

  let picking = $state.raw<AbortController>();
  onDestroy(() => picking?.abort());

  async function pick(): Promise<void> {
    const { signal } = (picking = new AbortController());
    try {
      const position = await context.pickPosition?.(signal);
      if (!position || !planned || !context.engine) return;
      const color = await sampleColor(context.engine, planned.input.at(0), position);
      if (!signal.aborted) gesture.onchange(color);
    } finally {
      picking = undefined;
    }
  }
</script>

<ColorField
  {...gesture}
  label={parameter.label}
  value={typeof value === 'string' ? value : ''}
  onchange={(text) => gesture.onchange(text.trim() || undefined)}
/>
{#if parameter.pickable && context.pickPosition}
  <IconButton
    icon={Pipette}
    label="Pick from the picture"
    pressed={picking !== undefined}
    disabled={!planned}
    onclick={() => (picking ? picking.abort() : pick().catch(toasts.report))}
  />
{/if}
