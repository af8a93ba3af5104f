<script lang="ts">
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import type { Operation } from '@shared/operations/declaring/operation';
  import type { Values } from '@shared/operations/declaring/parameters';
  import { onDestroy } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';

  interface Props extends Pick<ControlProps, 'context' | 'planned'> {
    operation: Operation;
    onchange(values: Values): void;
  }

  let { operation, context, planned, onchange }: Props = $props();

  let busy = $state(false);
  let shown = true;
  onDestroy(() => (shown = false));

  async function choose(): Promise<void> {
    const { engine } = context;
    busy = true;
    const values = planned && engine && (await operation.automatic?.(planned.input, engine));
    if (values && shown) onchange(values);
  }
</script>

{#if operation.automatic && context.engine}
  <Button
    variant="quiet"
    icon={WandSparkles}
    title="Chooses settings that suit this picture"
    disabled={!planned}
    aria-busy={busy}
    onclick={() =>
      choose()
        .catch(toasts.report)
        .finally(() => (busy = false))}
  >
    {busy ? 'Measuring…' : 'Auto'}
  </Button>
{/if}
