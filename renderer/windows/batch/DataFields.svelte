<script lang="ts">
  import { counted } from '@shared/base/strings/quantities';
  import { fieldsOf, type Option } from '@shared/files/options/declaration';
  import { DATA_OPTIONS } from '@shared/files/recipe/options';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import type { Batch } from './batch.svelte';
  import { placeOf } from './rows';

  let { batch }: { batch: Batch } = $props();

  const FIELDS = fieldsOf<Option>(DATA_OPTIONS);
  const MOST_LISTED = 200;

  const { recipe } = $derived(batch);
  const unmatched = $derived(recipe.details.data ? batch.listing?.unmatched : undefined);
</script>

{#snippet list(title: string, names: readonly string[], onchoose?: (index: number) => void)}
  {#if names.length > 0}
    <div class="warning">
      <Disclosure {title} open={names.length <= 3}>
        <ul aria-label={title}>
          {#each names.slice(0, MOST_LISTED) as name, index (index)}
            <li>
              {#if onchoose}
                <button type="button" onclick={() => onchoose(index)}>{name}</button>
              {:else}
                {name}
              {/if}
            </li>
          {/each}
          {#if names.length > MOST_LISTED}
            <li class="muted">and {counted(names.length - MOST_LISTED, 'other')}</li>
          {/if}
        </ul>
      </Disclosure>
    </div>
  {/if}
{/snippet}

<OptionFields
  fields={FIELDS}
  values={recipe.details}
  onchange={(changes) => recipe.setDetails(changes)}
/>
{#if unmatched}
  {const { files, rows } = $derived(unmatched)}
  {@render list(
    `${counted(files.length, 'file')} with no row`,
    files.map((file) => placeOf(file, batch.sources).name),
    (index) => (batch.chosenInput = files[index]),
  )}
  {@render list(
    `${counted(rows.length, 'row')} with no file`,
    rows.map(({ line, file }) => `${file || 'No name'} (line ${line})`),
  )}
  {#if files.length + rows.length === 0}
    <p class="muted">Every picture has its row, and every row its picture.</p>
  {/if}
{/if}

<style>
  .warning {
    --disclosure-color: var(--warning);
  }
  ul {
    max-height: 120px;
    padding-left: var(--space-5);
    overflow-y: auto;
    overflow-wrap: anywhere;
    user-select: text;
  }
  button {
    min-height: var(--control-height);
    text-align: left;
  }
  button:hover {
    text-decoration: underline;
  }
  p {
    margin-top: var(--space-1);
    font-size: var(--font-small);
  }
</style>
