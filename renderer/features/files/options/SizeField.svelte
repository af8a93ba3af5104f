<script lang="ts">
  import type { Size } from '@shared/base/geometry/rect';
  import {
    MAX_PERCENT,
    ruleOf,
    SIZE_RULE_NAMES,
    sizeByRule,
  } from '@shared/files/output/output-size';
  import type { OutputSize, SizeRuleName } from '@shared/files/output/output-size';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Select from '../../../ui/Select.svelte';

  interface Props {
    /** Undefined leaves the picture as large as it is. */
    size: OutputSize | undefined;
    /** If there is just one, the numbers start from its size. */
    picture?: Size | undefined;
    onchange(size: OutputSize | undefined): void;
  }

  let { size, picture, onchange }: Props = $props();

  const CHOICES: { value: SizeRuleName | ''; label: string }[] = [
    { value: '', label: 'Unchanged' },
    ...SIZE_RULE_NAMES.map((rule) => ({ value: rule, label: ruleOf({ rule }).label })),
  ];
</script>

<Field label="Size" description="The picture keeps its proportions.">
  <Select
    label="Size"
    value={size?.rule ?? ''}
    options={CHOICES}
    onchange={(rule) => onchange(rule ? sizeByRule(rule, size ?? picture) : undefined)}
  />
</Field>
{#if size}
  {const given = $derived(size)}
  <Field label="">
    <div>
      {#each Object.entries(ruleOf(given).measures) as [measure, label], place (measure)}
        {const isShare = $derived(measure === 'percent')}
        {#if place > 0}<span class="muted">×</span>{/if}
        <NumberField
          {label}
          value={Reflect.get(given, measure) as number}
          min={isShare ? 0.1 : 1}
          max={isShare ? MAX_PERCENT : MAX_SIDE}
          integer={!isShare}
          unit={isShare ? '%' : 'px'}
          onchange={(value) => onchange({ ...given, [measure]: value })}
        />
      {/each}
    </div>
  </Field>
  {#if given.rule !== 'percent'}
    <Field label="">
      <Checkbox
        label="Enlarge if smaller"
        checked={given.enlarge}
        onchange={(enlarge) => onchange({ ...given, enlarge })}
      />
    </Field>
  {/if}
{/if}

<style>
  div {
    --number-width: 76px;
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
</style>
