<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import { fieldExamples } from '@shared/files/fields/examples';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';

  interface Props {
    /** Those of the spreadsheet, each with its value in some row. */
    columns: readonly { readonly name: string; readonly example: string }[];
    onchoose(field: string): void;
  }

  let { columns, onchoose }: Props = $props();

  const own = $derived(
    columns.map(({ name, example }) => ({
      field: `{data.${name}}`,
      explanation: 'This column of the spreadsheet, in the source’s row.',
      example,
    })),
  );
  const others = $derived(
    fieldExamples().filter(({ field }) => own.length === 0 || !field.startsWith('{data.')),
  );
  const items = $derived(
    [...own, ...others].map(({ field, explanation, example }) => ({
      label: field,
      aside: example,
      detail: explanation,
      run: () => onchoose(field),
    })),
  );
</script>

<Menu {items}>
  {#snippet trigger(props)}<IconButton icon={Braces} label="Add a field" {...props} />{/snippet}
</Menu>
