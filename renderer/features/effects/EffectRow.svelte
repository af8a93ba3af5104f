<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { sameData } from '@shared/base/same-data';
  import { effectKind, type Effect } from '@shared/document/effects';
  import { replaceEffect, type EffectPlace } from '@shared/document/styling-edits';
  import type { Change, OpenDocument } from '../../editor/open-document.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { showEffect } from './effect-commands';
  import { opened } from './effect-state.svelte';
  import SettingControl from './SettingControl.svelte';

  interface Props {
    open: OpenDocument;
    place: EffectPlace;
    /** Undefined while the layer has none of this kind. */
    effect: Effect | undefined;
    canRepeat: boolean;
  }

  let { open, place, effect: own, canRepeat }: Props = $props();

  let row: HTMLElement;
  const { title, settings } = $derived(effectKind(place.kind));
  const expanded = $derived(own !== undefined && sameData(opened.place, place));
  const values: Readonly<Record<string, unknown>> = $derived(own ?? {});

  $effect(() => {
    if (expanded) row.scrollIntoView({ block: 'nearest' });
  });

  function replacing(change: (old: Effect) => readonly Effect[]): Change {
    return (document) => replaceEffect(document, open.layer.id, place, change);
  }

  function setting(name: string, value: unknown): Change {
    return replacing((old) => [{ ...old, [name]: value }]);
  }

  function toggle(): void {
    if (own) opened.place = expanded ? undefined : place;
    else showEffect(open, place);
  }
</script>

<li bind:this={row} aria-label={title} class={{ expanded, unused: !own }}>
  <header>
    <Checkbox
      bare
      label="Apply {title}"
      checked={own?.enabled ?? false}
      onchange={(on) =>
        on ? showEffect(open, place) : open.edit(`Hide ${title}`, setting('enabled', false))}
    />
    <button type="button" class="heading" aria-expanded={expanded} onclick={toggle}>
      <span class="truncate">{title}</span>
      {#if own}<ChevronRight />{/if}
    </button>
    {#if own && canRepeat}
      <IconButton
        icon={Plus}
        label="Add Another {title}"
        onclick={() => {
          open.edit(
            `Add ${title}`,
            replacing((old) => [{ ...old, enabled: true }, old]),
          );
          opened.place = place;
        }}
      />
    {/if}
    {#if own}
      <IconButton
        icon={Trash}
        label="Remove {title}"
        onclick={() =>
          open.edit(
            `Remove ${title}`,
            replacing(() => []),
          )}
      />
    {/if}
  </header>
  {#if expanded}
    <div class="controls">
      {#each Object.entries(settings) as [name, declared] (name)}
        {const step = $derived(`${title}: ${declared.label}`)}
        <SettingControl
          setting={declared}
          value={values[name]}
          onchange={(value) => open.edit(step, setting(name, value))}
          onpreview={(value) => open.preview(step, setting(name, value))}
          oncancel={() => open.cancel()}
        />
      {/each}
    </div>
  {/if}
</li>

<style>
  li {
    border-top: 1px solid var(--line);
  }
  header {
    display: flex;
    align-items: center;
    padding: 0 var(--space-2) 0 var(--space-3);
  }
  header:hover {
    background: var(--hover);
  }
  .heading {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    height: 28px;
    padding-left: var(--space-2);
    font-weight: 550;
  }
  .unused .heading {
    font-weight: inherit;
  }
  .heading > :global(.lucide) {
    width: 14px;
    color: var(--text-muted);
  }
  .expanded .heading > :global(.lucide) {
    rotate: 90deg;
  }
  .controls {
    padding: 0 var(--space-3) var(--space-2);
  }
</style>
