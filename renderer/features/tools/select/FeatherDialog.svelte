<script lang="ts">
  import { MAX_FEATHER } from '@shared/document/marks/parts/refinements';
  import Button from '../../../ui/Button.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import type { Answering } from '../../../ui/show-dialog';

  let { radius, onclose }: { radius: number } & Answering<number> = $props();
</script>

<Dialog title="Feather Selection" width={320} onclose={() => onclose()}>
  <div role="presentation" onkeydown={({ key }) => key === 'Enter' && onclose(radius)}>
    <p class="muted">The edge fades about this far on each side.</p>
    <Field label="Radius">
      <NumberField
        label="Radius"
        unit="px"
        min={0.5}
        max={MAX_FEATHER}
        value={radius}
        onchange={(next) => (radius = next)}
      />
    </Field>
  </div>
  {#snippet actions()}
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button variant="primary" onclick={() => onclose(radius)}>Feather</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin-bottom: var(--space-2);
  }
</style>
