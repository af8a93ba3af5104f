<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import X from '@lucide/svelte/icons/x';
  import type { IfExists } from '@shared/files/batch/options';
  import type { ChosenFile } from '@shared/protocol/files';
  import { counted } from '@shared/base/strings/quantities';
  import Button from '../../ui/Button.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import Field from '../../ui/Field.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Batch } from './batch.svelte';
  import { splitPatterns } from './rows';
  import Section from './Section.svelte';

  let { batch }: { batch: Batch } = $props();

  const SOURCES_SHOWN = 4;
  const IF_EXISTS: { value: IfExists; label: string; meaning: string }[] = [
    {
      value: 'auto',
      label: 'Automatic',
      meaning:
        'Finished files are skipped, and redone if the recipe changes. Any other file stays, and the new one gets a number.',
    },
    { value: 'skip', label: 'Skip', meaning: 'A picture whose name is taken gets no output.' },
    {
      value: 'update',
      label: 'Update',
      meaning: 'Replaces any file that was not made from this picture by this recipe.',
    },
    { value: 'rename', label: 'Keep both', meaning: 'The new file gets a number.' },
    {
      value: 'overwrite',
      label: 'Replace',
      meaning: 'Replaces any file. You are asked before originals are replaced.',
    },
  ];

  const { choices } = $derived(batch);
  const others = $derived(batch.sources.slice(SOURCES_SHOWN));
</script>

{#snippet place(name: string, path: string, removed?: readonly ChosenFile[])}
  <div class="place">
    <div class="truncate" title={path}>
      <p class="truncate">{name}</p>
      <p class="truncate muted small">{path}</p>
    </div>
    {#if removed}
      <IconButton icon={X} label="Remove {name}" onclick={() => batch.removeSources(removed)} />
    {/if}
  </div>
{/snippet}

{#snippet patterns(name: 'include' | 'exclude', label: string, placeholder: string)}
  <Field {label} description="Patterns with commas between them, such as *.jpg, drafts/**">
    <TextField
      {label}
      {placeholder}
      value={choices[name].join(', ')}
      onchange={(text) => batch.choose({ [name]: splitPatterns(text) })}
    />
  </Field>
{/snippet}

<Section title="Sources">
  {#snippet actions()}
    {#if batch.sources.length > 1}
      <Button variant="quiet" onclick={() => batch.removeSources(batch.sources)}>Clear</Button>
    {/if}
  {/snippet}
  {#each batch.sources.slice(0, SOURCES_SHOWN) as source (source.grant)}
    {@render place(source.name, source.path, [source])}
  {/each}
  {#if others.length > 0}
    {@render place(counted(others.length, 'other'), `${others[0]?.name}…`, others)}
  {/if}
  <div class="buttons">
    <Button icon={FolderPlus} onclick={() => batch.chooseSources('folders').catch(toasts.report)}>
      Add Folder…
    </Button>
    <Button icon={ImagePlus} onclick={() => batch.chooseSources('files').catch(toasts.report)}>
      Add Files…
    </Button>
  </div>
  {@render patterns('include', 'Include', 'All pictures')}
  {@render patterns('exclude', 'Exclude', 'Nothing')}
  <div class="switches">
    <Checkbox
      label="Include subfolders"
      checked={choices.recursive}
      onchange={(recursive) => batch.choose({ recursive })}
    />
    <Checkbox
      label="Keep watching for new files"
      checked={choices.watch}
      onchange={(watch) => batch.choose({ watch })}
    />
  </div>
</Section>

<Section title="Destination">
  {#if batch.destination}{@render place(batch.destination.name, batch.destination.path)}{/if}
  <div class="buttons">
    <Button icon={FolderOpen} onclick={() => batch.chooseDestination().catch(toasts.report)}>
      Choose Destination…
    </Button>
  </div>
  <Field label="If it exists">
    <Select
      label="If an output exists"
      value={choices.ifExists}
      options={IF_EXISTS}
      onchange={(ifExists) => batch.choose({ ifExists })}
    />
  </Field>
  <p class="muted small meaning">
    {IF_EXISTS.find(({ value }) => value === choices.ifExists)?.meaning}
  </p>
</Section>

<style>
  .place {
    display: flex;
    align-items: center;
    margin-bottom: var(--space-1);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .place > div {
    flex: 1;
  }
  .small {
    font-size: var(--font-small);
  }
  .meaning {
    margin-top: var(--space-1);
  }
  .buttons {
    display: flex;
    gap: var(--space-1);
    margin: var(--space-1) 0 var(--space-3);
  }
  .buttons > :global(button) {
    flex: 1;
    padding: 0;
  }
  .switches {
    display: grid;
    gap: var(--space-2);
    margin-top: var(--space-2);
  }
</style>
