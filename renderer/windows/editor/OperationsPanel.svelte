<script lang="ts">
  import { operationCommandId } from '@shared/commands/table';
  import type { Step } from '@shared/document/step';
  import { maskOfLayer, maskOfStep } from '@shared/editing/masks/held-mask';
  import MaskEditor from '../../features/masks/MaskEditor.svelte';
  import { stackContext, withStack } from '../../features/operations/stack-actions';
  import { addOfferedKernel } from '../../features/kernels/kernel-actions';
  import { runCommand } from '../../platform/commands.svelte';
  import AddOperation from '../../features/operations/AddOperation.svelte';
  import RawOffer from '../../features/operations/RawOffer.svelte';
  import StackEditor from '../../features/operations/StackEditor.svelte';
  import { stackMask } from '../../features/operations/stack-mask';
  import { toasts } from '../../ui/toasts.svelte';
  import { layout } from '../../editor/layout.svelte';
  import type { PanelProps } from '../../editor/panel';
  import PanelFooter from '../../ui/PanelFooter.svelte';

  let { workspace, open }: PanelProps = $props();

  const layer = $derived(open.layer);
  const context = $derived(stackContext(workspace, open));
</script>

{#snippet maskControls(step: Step | undefined)}
  {const { plan } = $derived(open)}
  {const held = $derived(plan && (step ? maskOfStep(layer, step, plan) : maskOfLayer(layer, plan)))}
  {#if held}<MaskEditor
      {open}
      {held}
      title={step || layer.kind === 'adjustment' ? 'Mask' : 'Parts'}
    />{/if}
{/snippet}

<div class="stack">
  <RawOffer {layer} />
  {#if layer.kind === 'adjustment' && layer.mask}
    <div class="mask">{@render maskControls(undefined)}</div>
  {/if}
  {#if layer.steps.length === 0 && !stackMask(open)}
    <p class="muted">
      Operations change a layer, in order from the top, and each one can be adjusted or switched off
      later.
    </p>
  {:else}
    <StackEditor
      steps={layer.steps}
      bind:selected={() => open.step?.id, (id) => open.select(layer.id, id)}
      {context}
      mask={stackMask(open)}
      {maskControls}
      onchange={(steps, label) =>
        open.edit(label, (document) => withStack(document, layer.id, steps))}
      onpreview={(steps, label) => {
        // Otherwise a drag would leave a keyframe on every frame that goes by.
        open.playback.pause();
        open.preview(label, (document) => withStack(document, layer.id, steps));
      }}
      oncancel={() => open.cancel()}
    />
  {/if}
</div>
<PanelFooter>
  <span class="truncate muted">On “{layer.name}”</span>
  <AddOperation
    bind:open={layout.choosingOperation}
    onchoose={({ name }) => runCommand(operationCommandId(name))}
    onchoosekernel={(kernel) => addOfferedKernel(open, kernel).catch(toasts.report)}
  />
</PanelFooter>

<style>
  .stack {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
  }
  .mask {
    padding: var(--space-2) var(--space-3) 0;
  }
  p {
    margin: auto;
    padding: var(--space-2) var(--space-6);
    text-align: center;
    text-wrap: balance;
  }
  span {
    flex: 1;
  }
</style>
