<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import X from '@lucide/svelte/icons/x';
  import Field from '../../../ui/Field.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import { fileChoice } from './file-choice';

  interface Props {
    label: string;
    description: string;
    extensions: readonly string[];
    blank?: string | undefined;
    grant: string | undefined;
    onchange(grant: string | undefined): void;
  }

  let { label, description, extensions, blank = 'None', grant, onchange }: Props = $props();

  const choice = fileChoice();
  const name = $derived(grant && choice?.nameOf(grant));

  async function choose(): Promise<void> {
    const chosen = await choice?.choose(label, extensions);
    if (chosen) onchange(chosen);
  }
</script>

{#if choice}
  <Field {label} {description}>
    <button
      type="button"
      class="field"
      aria-label="{label}: {name ?? blank}"
      title={name ?? description}
      onclick={() => choose().catch(toasts.report)}
    >
      <span class={['truncate', { muted: !name }]}>{name ?? blank}</span>
      <FolderOpen />
    </button>
    {#if grant}
      <IconButton
        icon={X}
        label="Remove the {label.toLowerCase()}"
        onclick={() => onchange(undefined)}
      />
    {/if}
  </Field>
{/if}

<style>
  button {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    text-align: left;
  }
  span {
    flex: 1;
  }
  button > :global(.lucide) {
    color: var(--text-muted);
  }
</style>
