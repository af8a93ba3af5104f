<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import X from '@lucide/svelte/icons/x';
  import { BATCH_OPTIONS, type BatchOption } from '@shared/files/batch/options';
  import { READ_OPTIONS, type ReadOption } from '@shared/files/formats/read-options';
  import { fieldsOf, type OptionField } from '@shared/files/options/declaration';
  import { labelsOfSet } from '@shared/files/options/wording';
  import type { ChosenFile } from '@shared/protocol/files';
  import { counted } from '@shared/base/strings/quantities';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import Button from '../../ui/Button.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { Batch } from './batch.svelte';
  import DataFields from './DataFields.svelte';
  import Section from '../../ui/Section.svelte';

  let { batch }: { batch: Batch } = $props();

  const SOURCES_SHOWN = 4;
  const FIELDS = fieldsOf<BatchOption>(BATCH_OPTIONS);

  const read = $derived(batch.recipe.details.read ?? {});
  const readFields = $derived(
    fieldsOf<ReadOption>(READ_OPTIONS).filter(
      ({ name, option }) => !option.section && (!option.rare || name in read),
    ),
  );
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

{#snippet choices(fields: OptionField[])}
  <OptionFields
    {fields}
    flush
    values={batch.choices}
    onchange={(changes) => batch.choose(changes)}
  />
{/snippet}

{#snippet options(section: BatchOption['section'])}
  {const fields = $derived(FIELDS.filter(({ option }) => option.section === section))}
  {const switches = $derived(fields.filter(({ option }) => option.type === 'switch'))}
  {@render choices(fields.filter((field) => !switches.includes(field)))}
  {#if switches.length > 0}<div class="switches">{@render choices(switches)}</div>{/if}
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
  {@render options('sources')}
  <Disclosure title="Reading" summary={labelsOfSet(readFields, read) || 'Own edits, RAW look…'}>
    <OptionFields
      fields={readFields}
      flush
      values={read}
      onchange={(changes) => batch.recipe.setReadOptions(changes)}
    />
  </Disclosure>
</Section>

<Section title="Data"><DataFields {batch} /></Section>

<Section title="Destination">
  {#if batch.destination}{@render place(batch.destination.name, batch.destination.path)}{/if}
  <div class="buttons">
    <Button icon={FolderOpen} onclick={() => batch.chooseDestination().catch(toasts.report)}>
      Choose Destination…
    </Button>
  </div>
  {@render options('destination')}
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
    margin-top: var(--space-1);
  }
</style>
