<script lang="ts" generics="Values extends object">
  import type { OptionField } from '@shared/files/options/declaration';
  import OptionControl from './OptionControl.svelte';

  interface Props {
    fields: readonly OptionField[];
    values: Values;
    flush?: boolean;
    /** An option that is to be left out is there, and undefined. */
    onchange(changes: Partial<Values>): void;
  }

  let { fields, values, flush = false, onchange }: Props = $props();
</script>

{#each fields as { name, option } (name)}
  <OptionControl
    {option}
    {flush}
    value={Reflect.get(values, name)}
    onchange={(value) => onchange({ [name]: value } as Partial<Values>)}
  />
{/each}
