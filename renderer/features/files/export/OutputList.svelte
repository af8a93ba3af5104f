<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { checkTemplate } from '@shared/files/output/name-template';
  import Button from '../../../ui/Button.svelte';
  import Field from '../../../ui/Field.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import TextField from '../../../ui/TextField.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import type { ExportDraft } from './export-draft.svelte';

  let { draft }: { draft: ExportDraft } = $props();

  function rename(typed: string): void {
    const stem = typed.trim();
    try {
      checkTemplate(stem);
      draft.change({ stem });
    } catch (error) {
      toasts.report(error);
    }
  }
</script>

<Field label="Title" description={'What {name} stands for in the name of each file.'}>
  <TextField label="Title" value={draft.answer.stem} onchange={rename} />
</Field>
<ul aria-label="Files">
  {#each draft.files as { name, size }, index (index)}
    <li aria-label={name} class={{ shown: index === draft.shown }}>
      <button
        type="button"
        title={name}
        aria-current={index === draft.shown || undefined}
        onclick={() => (draft.shown = index)}
      >
        <span class="truncate">{name}</span>
        <span class="muted figures">{size.width} × {size.height}</span>
      </button>
      {#if draft.files.length > 1}
        <IconButton icon={Trash} label="Remove {name}" onclick={() => draft.remove(index)} />
      {/if}
    </li>
  {/each}
</ul>
<Button variant="quiet" icon={Plus} disabled={!draft.canAdd} onclick={() => draft.add()}>
  Add File
</Button>

<style>
  ul {
    margin-block: var(--space-1);
  }
  li {
    display: flex;
    align-items: center;
    border-radius: var(--radius);
  }
  .shown {
    background: var(--accent-soft);
  }
  button {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    min-width: 0;
    height: var(--row-height);
    padding: 0 var(--space-1) 0 var(--space-2);
    white-space: nowrap;
  }
</style>
