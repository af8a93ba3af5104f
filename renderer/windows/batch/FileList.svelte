<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { explain } from '@shared/base/errors';
  import { clamp } from '@shared/base/geometry/rect';
  import { counted, formatBytes } from '@shared/base/strings/quantities';
  import type { Snippet } from 'svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { indexAfterKey } from '../../ui/list-keys';
  import type { Batch } from './batch.svelte';
  import FileRow from './FileRow.svelte';
  import { briefMessage, needsLook, placeOf } from './rows';
  import SizeEstimate from './SizeEstimate.svelte';

  let { batch, actions }: { batch: Batch; actions: Snippet } = $props();

  const ROW_HEIGHT = 48;
  const SPARE_ROWS = 3;
  let list = $state<HTMLElement>();
  let scrolled = $state(0);
  let height = $state(0);
  let onlyTrouble = $state(false);

  const trouble = $derived(batch.rows.filter((row) => row.status === 'failed' || needsLook(row)));
  const rows = $derived(onlyTrouble && trouble.length > 0 ? trouble : batch.rows);
  const bytes = $derived(batch.rows.reduce((sum, row) => sum + row.bytesBefore, 0));
  const selectedIndex = $derived(batch.selected ? rows.indexOf(batch.selected) : -1);
  // Only the rows in view are in the page, however long the list is.
  const first = $derived(Math.max(0, Math.floor(scrolled / ROW_HEIGHT) - SPARE_ROWS));
  const visible = $derived(
    rows.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS),
  );

  function onkeydown(event: KeyboardEvent): void {
    const index = indexAfterKey(event, selectedIndex, rows.length);
    if (index === undefined || !list) return;
    event.preventDefault();
    batch.chosenInput = rows[index]?.input;
    list.scrollTop = clamp(scrolled, (index + 1) * ROW_HEIGHT - height, index * ROW_HEIGHT);
  }
</script>

<header>
  <h2>{counted(batch.rows.length, 'picture')}</h2>
  <span class="muted truncate">
    {batch.finding ? 'Looking again…' : formatBytes(bytes)}
    {#if !batch.running && !batch.report}<SizeEstimate {batch} />{/if}
  </span>
  {#if trouble.length > 0}
    <Checkbox label="Only problems" checked={onlyTrouble} onchange={(on) => (onlyTrouble = on)} />
  {/if}
  {@render actions()}
  <IconButton
    icon={RefreshCw}
    label="Look again"
    disabled={batch.running}
    onclick={() => batch.lookAgain()}
  />
</header>
<div
  class="list"
  role="listbox"
  aria-label="Pictures"
  aria-busy={batch.finding}
  aria-activedescendant="picture-{selectedIndex}"
  tabindex="0"
  bind:this={list}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollTop)}
  {onkeydown}
>
  <div style:height="{rows.length * ROW_HEIGHT}px" style:padding-top="{first * ROW_HEIGHT}px">
    {#each visible as row, offset (row.input)}
      <FileRow
        {row}
        {...placeOf(row.input, batch.sources)}
        message={explain({ ...row, message: briefMessage(row) }, 'window')}
        id="picture-{first + offset}"
        style="height: {ROW_HEIGHT}px"
        aria-posinset={first + offset + 1}
        aria-setsize={rows.length}
        aria-selected={row === batch.selected}
        onpointerdown={() => (batch.chosenInput = row.input)}
      />
    {/each}
  </div>
</div>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar-height);
    padding: 0 var(--space-2) 0 var(--space-3);
    border-block: 1px solid var(--line);
    background: var(--surface);
  }
  h2 {
    font-weight: 600;
    white-space: nowrap;
  }
  span {
    flex: 1;
  }
  .list {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    overflow-anchor: none;
  }
</style>
