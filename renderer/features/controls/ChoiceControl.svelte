<script lang="ts">
  import { sameData } from '@shared/base/same-data';
  import { ANCHORS } from '@shared/base/geometry/anchor';
  import type { ChoiceParameter } from '@shared/operations/declaring/parameters';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import { labelOf } from '../../ui/words';
  import type { ControlProps } from './control';

  const LETTERS_IN_A_ROW = 22;

  let { parameter, value, onchange }: ControlProps<ChoiceParameter> = $props();

  const { label, choices, labels } = $derived(parameter);
  const options = $derived(
    choices.map((choice) => ({ value: choice, label: labels?.[choice] ?? labelOf(choice) })),
  );
  const shared = $derived({ label, options, onchange, value: String(value) });
</script>

{#if sameData(choices, ANCHORS)}
  <Segmented {...shared} columns={3} />
{:else if choices.length <= 3 && options
    .map((option) => option.label)
    .join('').length <= LETTERS_IN_A_ROW}
  <Segmented {...shared} />
{:else}
  <Select {...shared} />
{/if}
