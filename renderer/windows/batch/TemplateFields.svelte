<script lang="ts">
  import { READ_OPTIONS, type ReadOption } from '@shared/files/formats/read-options';
  import { fieldsOf } from '@shared/files/options/declaration';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import type { RecipeDraft } from './recipe-draft.svelte';

  let { recipe }: { recipe: RecipeDraft } = $props();

  const FIELDS = fieldsOf<ReadOption>(READ_OPTIONS).filter(({ option }) => option.section);

  const read = $derived(recipe.details.read ?? {});
  const fields = $derived(FIELDS.filter(({ option }) => option.type === 'file' || read.template));
</script>

<div>
  <OptionFields
    {fields}
    values={read}
    onchange={(changes) =>
      recipe.setReadOptions(
        'template' in changes && !changes.template
          ? { ...changes, templateFit: undefined }
          : changes,
      )}
  />
</div>

<style>
  div {
    padding: 0 var(--space-2) var(--space-2) var(--space-3);
  }
</style>
