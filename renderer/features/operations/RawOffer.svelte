<script lang="ts">
  import Aperture from '@lucide/svelte/icons/aperture';
  import { operationCommandId } from '@shared/commands/table';
  import type { Layer } from '@shared/document/layer';
  import { raw } from '@shared/operations/color/raw';
  import { runCommand } from '../../platform/commands.svelte';
  import Button from '../../ui/Button.svelte';
  import { isRawLayer, rawStepOf } from './raw-settings';

  /** Leads to the settings of a RAW layer that is still as the camera had it. */
  let { layer }: { layer: Layer } = $props();

  let rawLayerId = $state<string>();

  $effect(() => {
    const { id } = layer;
    // The viewport says what is wrong with a source that cannot be read.
    isRawLayer(layer).then(
      (isRaw) => isRaw && (rawLayerId = id),
      () => undefined,
    );
  });
</script>

{#if rawLayerId === layer.id && !rawStepOf(layer)}
  <div>
    <Button
      variant="quiet"
      icon={Aperture}
      onclick={() => runCommand(operationCommandId(raw.name))}
    >
      RAW Settings
    </Button>
  </div>
{/if}

<style>
  div {
    padding: var(--space-1) var(--space-2);
    border-bottom: 1px solid var(--line);
  }
</style>
