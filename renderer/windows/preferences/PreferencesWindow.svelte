<script lang="ts">
  import { finishTyping } from '../../platform/keys';
  import Button from '../../ui/Button.svelte';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import ToastList from '../../ui/ToastList.svelte';
  import ExportDefaults from './ExportDefaults.svelte';
  import Performance from './Performance.svelte';
  import type { Preferences } from './preferences.svelte';

  let { preferences }: { preferences: Preferences } = $props();

  const THEMES = [
    { value: 'system', label: 'Follow the system' },
    { value: 'light', label: 'Light' },
    { value: 'dark', label: 'Dark' },
  ] as const;

  const { choices, needsRestart } = $derived(preferences.state);

  function onkeydown({ key, ctrlKey, defaultPrevented }: KeyboardEvent): void {
    if (!defaultPrevented && (key === 'Escape' || (ctrlKey && key === 'w'))) window.close();
  }
</script>

<!-- The user may have been away attaching the scratch folder's disk. -->
<svelte:window {onkeydown} onfocus={() => preferences.refresh()} onbeforeunload={finishTyping} />

<div class="window">
  <main>
    <Section title="Appearance">
      <Field label="Theme">
        <Segmented
          label="Theme"
          value={choices.theme}
          options={THEMES}
          onchange={(theme) => preferences.choose({ theme })}
        />
      </Field>
    </Section>
    <Performance {preferences} />
    <ExportDefaults {preferences} />
  </main>
  {#if needsRestart}
    <footer>
      <Notice>Restart to apply this. Your documents will reopen.</Notice>
      <Button variant="primary" onclick={() => preferences.run('restart')}>Restart Now</Button>
    </footer>
  {/if}
  <ToastList />
</div>

<style>
  .window {
    --label-width: 104px;
    --number-width: 96px;
    --toasts-bottom: 64px;
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  main {
    flex: 1;
    padding: 0 var(--space-2);
    overflow-y: auto;
  }
  main :global(.hint) {
    margin: 2px 0 var(--space-2) calc(var(--label-width) + var(--space-1));
    color: var(--text-muted);
    font-size: var(--font-small);
  }
  footer {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-3) calc(var(--space-2) + var(--space-3));
    border-top: 1px solid var(--line);
    background: var(--surface-sunken);
  }
</style>
