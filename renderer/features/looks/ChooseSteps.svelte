<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Document } from '@shared/document/document';
  import { nameOfReference } from '@shared/document/references';
  import { isLimited, isOperationStep, wordsFor, type Step } from '@shared/document/step';
  import { suitsAnyPicture } from '@shared/editing/looks';
  import Button from '../../ui/Button.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Field from '../../ui/Field.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import { summariseStep } from '../operations/step-summary';

  interface Props extends Answering<{ chosen: Step[]; name: string }> {
    document: Document;
    steps: readonly Step[];
    purpose: 'copy' | 'preset';
  }

  let { document, steps, purpose, onclose }: Props = $props();

  let name = $state('');
  const ticked = new SvelteSet(untrack(() => steps.filter(suitsAnyPicture)));
  const forPreset = $derived(purpose === 'preset');
  const ready = $derived(ticked.size > 0 && (!forPreset || name.trim() !== ''));

  /** A recipe has no place for what is drawn on a picture. */
  const isPossible = (step: Step): boolean => !forPreset || (isOperationStep(step) && !step.mask);

  function noteOn(step: Step): string {
    if (!isPossible(step)) return 'Drawn on this picture';
    if (isLimited(step)) return 'With its mask';
    if (!isOperationStep(step) || !suitsAnyPicture(step)) return 'Set for this picture';
    return summariseStep(step, (reference) => nameOfReference(document, reference) ?? '');
  }

  function accept(): void {
    if (ready) onclose({ chosen: steps.filter((step) => ticked.has(step)), name: name.trim() });
  }
</script>

<Dialog
  title={forPreset ? 'Save as Preset' : 'Copy Operations'}
  onclose={() => onclose()}
  onaccept={accept}
>
  {#if forPreset}
    <div class="name">
      <Field label="Name">
        <input class="field" aria-label="Name" maxlength="80" bind:value={name} />
      </Field>
    </div>
  {/if}
  <ul>
    {#each steps as step (step.id)}
      <li>
        <Checkbox
          label={wordsFor(step).title}
          checked={ticked.has(step)}
          disabled={!isPossible(step)}
          onchange={(on) => (on ? ticked.add(step) : ticked.delete(step))}
        />
        <span class="muted truncate">{noteOn(step)}</span>
      </li>
    {/each}
  </ul>
  {#snippet actions()}
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button variant="primary" disabled={!ready} onclick={accept}>
      {forPreset ? 'Save' : 'Copy'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .name {
    --label-width: 44px;
    margin-bottom: var(--space-2);
  }
  input {
    flex: 1;
  }
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
  }
  li > :global(label) {
    flex: none;
  }
</style>
