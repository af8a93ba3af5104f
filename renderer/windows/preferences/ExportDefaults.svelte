<script lang="ts">
  import { FLAT_OUTPUTS } from '@shared/files/formats/formats';
  import type { Remembered } from '@shared/files/output/dialog-settings';
  import { defaultFields } from '@shared/files/output/export-defaults';
  import OptionFields from '../../features/files/options/OptionFields.svelte';
  import Button from '../../ui/Button.svelte';
  import Field from '../../ui/Field.svelte';
  import Section from '../../ui/Section.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Preferences } from './preferences.svelte';

  let { preferences }: { preferences: Preferences } = $props();

  const STARTS = [
    { value: 'last', label: 'The last choices' },
    { value: 'defaults', label: 'My defaults' },
  ] as const;
  const FORMAT_CHOICES = [
    { value: '' as const, label: 'Same as the source' },
    ...FLAT_OUTPUTS.map(({ name, title }) => ({ value: name, label: title })),
  ];

  const { exportStart, exportDefaults } = $derived(preferences.state.choices);
  const anySet = $derived(Object.values(exportDefaults).some((value) => value !== undefined));

  function change(changes: Remembered): void {
    preferences.choose({ exportDefaults: { ...exportDefaults, ...changes } });
  }
</script>

<Section title="Export">
  {#snippet actions()}
    {#if exportStart === 'defaults' && anySet}
      <Button variant="quiet" onclick={() => preferences.choose({ exportDefaults: {} })}>
        Clear Defaults
      </Button>
    {/if}
  {/snippet}
  <Field label="Start from">
    <Segmented
      label="Start from"
      value={exportStart}
      options={STARTS}
      onchange={(exportStart) => preferences.choose({ exportStart })}
    />
  </Field>
  {#if exportStart === 'last'}
    <p class="hint">Export remembers what you chose for the picture before.</p>
  {:else}
    <p class="hint">For a picture’s first export, and for new batch recipes.</p>
  {/if}
  <div inert={exportStart === 'last'}>
    <Field label="Format">
      <Select
        label="Format"
        value={exportDefaults.format ?? ''}
        options={FORMAT_CHOICES}
        onchange={(format) => change({ format: format || undefined })}
      />
    </Field>
    <OptionFields
      fields={defaultFields(exportDefaults)}
      values={exportDefaults}
      onchange={change}
    />
  </div>
</Section>

<style>
  [inert] {
    opacity: 0.4;
  }
</style>
