<script lang="ts">
  import type { PreferencesDescription } from '@shared/protocol/preferences';
  import Button from '../../ui/Button.svelte';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Preferences } from './preferences.svelte';

  let { preferences }: { preferences: Preferences } = $props();

  const ADAPTERS = [
    { value: '', label: 'The fastest' },
    { value: 'low-power', label: 'The one that saves energy' },
    { value: 'software', label: 'None: use the processor' },
  ] as const;
  const MEGABYTES = [128, 256, 512, 1024, 2048, 4096];
  const FAULTS = { missing: 'is not there', unwritable: 'cannot be written to' };

  const { choices, scratch, overridden } = $derived(preferences.state);
  const budgets = $derived([
    { value: '', label: 'Automatic' },
    ...[...new Set([...MEGABYTES, choices.gpuMegabytes ?? []].flat())].map((size) => ({
      value: String(size),
      label: size % 1024 === 0 ? `${size / 1024} GB` : `${size} MB`,
    })),
  ]);
</script>

{#snippet hint(name: PreferencesDescription['overridden'][number], text: string)}
  {#if overridden.includes(name)}
    <Field label="">
      <Notice>Lozenge was started with a flag or a variable that overrules this.</Notice>
    </Field>
  {:else}
    <p class="hint">{text}</p>
  {/if}
{/snippet}

<Section title="Performance">
  <Field label="GPU">
    <Select
      label="GPU"
      value={choices.adapter ?? ''}
      options={ADAPTERS}
      onchange={(adapter) => preferences.choose({ adapter: adapter || undefined })}
    />
  </Field>
  {@render hint('adapter', 'The processor is slow, but gets round a faulty graphics driver.')}

  <Field label="GPU memory">
    <Select
      label="GPU memory"
      value={String(choices.gpuMegabytes ?? '')}
      options={budgets}
      onchange={(size) => preferences.choose({ gpuMegabytes: Number(size) || undefined })}
    />
  </Field>
  {@render hint(
    'gpuMegabytes',
    'More keeps large pictures quick. Less leaves room for other apps.',
  )}

  <Field label="Scratch folder">
    <output
      class="field truncate"
      aria-label="Scratch folder"
      title={scratch.chosen ?? scratch.usual}
    >
      {scratch.chosen ?? 'The system’s temporary folder'}
    </output>
    <div class="buttons">
      <Button onclick={() => preferences.run('chooseScratch')}>Choose…</Button>
      {#if scratch.chosen}
        <Button onclick={() => preferences.run('resetScratch')}>Reset</Button>
      {/if}
    </div>
  </Field>
  {#if scratch.fault}
    <Field label="">
      <Notice kind="error">
        This folder {FAULTS[scratch.fault]}. Meanwhile Lozenge uses {scratch.usual}.
      </Notice>
    </Field>
  {:else}
    {@render hint('scratchFolder', 'Holds very large pictures while they are open.')}
  {/if}
</Section>

<style>
  output {
    flex: 1;
    line-height: var(--control-height);
  }
  .buttons {
    --row-height: var(--control-height);
    display: flex;
    gap: var(--space-1);
  }
</style>
