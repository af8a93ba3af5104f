<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CornerLeftDown from '@lucide/svelte/icons/corner-left-down';
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Replace from '@lucide/svelte/icons/replace';
  import Lock from '@lucide/svelte/icons/lock';
  import { ancestorsOf } from '@shared/document/layer-tree';
  import type { Engine } from '@shared/engine/engine';
  import { tick } from 'svelte';
  import { hasSelection } from '../tools/select-commands';
  import { deleteLayers, placeLayers, renameLayer, toggleLayer } from './layer-actions';
  import { toggleMask } from './mask-actions';
  import type { OpenDocument } from '../../editor/open-document.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import { arrowOf, isDeleteKey } from '../../platform/keys';
  import { followSelection, indexAfterKey } from '../../ui/list-keys';
  import TextField from '../../ui/TextField.svelte';
  import { layout } from '../../editor/layout.svelte';
  import EffectsBadge from '../effects/EffectsBadge.svelte';
  import { dragLayer } from './drag-layer';
  import { KIND_ICONS } from './kind-icons';
  import { detailsOf, idsBetween, type Row } from './rows';
  import Thumbnail from './Thumbnail.svelte';

  interface Props {
    open: OpenDocument;
    row: Row;
    rows: readonly Row[];
    engine: Engine | undefined;
  }

  let { open, row, rows, engine }: Props = $props();

  let element: HTMLElement;
  /** The end of a drag can come with a click. */
  let dropped = false;
  const layer = $derived(row.layer);
  const selected = $derived(layer.id === open.layer.id);
  const included = $derived(open.layerIds.includes(layer.id));
  const renaming = $derived(layout.renaming === layer.id);
  const collapsed = $derived(layout.collapsed.has(layer.id));
  const details = $derived(detailsOf(layer));
  const Glyph = $derived(KIND_ICONS[layer.kind]);
  const waiting = $derived(open.moving || open.view.state === 'previewing');
  const tabindex = $derived(selected ? 0 : -1);

  function select(mask?: boolean): void {
    if (!selected || open.layerIds.length > 1) open.select(layer.id);
    if (mask !== undefined) open.editingMask = mask;
  }

  /** A row that is one of several keeps the others selected, for a drag or a menu. */
  function activate(): void {
    if (!included) open.select(layer.id);
    else if (!selected) open.selectLayers([...open.layerIds, layer.id]);
  }

  function extendTo(id: string): void {
    open.selectLayers(idsBetween(rows, open.layerIds[0] ?? id, id));
  }

  function isChoosing({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
    return shiftKey || ctrlKey || metaKey;
  }

  function press(event: PointerEvent, mask?: boolean): void {
    if (event.button !== 0 || isChoosing(event)) return;
    activate();
    if (mask !== undefined) open.editingMask = mask;
    dragLayer(event, element, rows, (place) => {
      dropped = true;
      setTimeout(() => (dropped = false));
      placeLayers(open, place);
    });
  }

  function onclick(event: MouseEvent): void {
    if (dropped) return;
    if (!isChoosing(event)) select();
    else if (event.shiftKey) extendTo(layer.id);
    else open.toggleSelected(layer.id);
  }

  function fold(closed: boolean): void {
    if (closed) layout.collapsed.add(layer.id);
    else layout.collapsed.delete(layer.id);
    // The selected layer must stay in sight.
    if (closed && ancestorsOf(open.document, open.layer.id).some(({ id }) => id === layer.id))
      select();
  }

  /** For when the element with the focus is about to leave the page. */
  function refocus(): void {
    const list = element.parentElement;
    void tick().then(() => list?.querySelector<HTMLElement>('[aria-current]')?.focus());
  }

  function onkeydown(event: KeyboardEvent): void {
    const next = rows[indexAfterKey(event, rows.indexOf(row), rows.length) ?? -1];
    const sideways = layer.kind === 'group' ? arrowOf(event)?.x : 0;
    if (next && event.shiftKey) extendTo(next.layer.id);
    else if (next) open.select(next.layer.id);
    else if (sideways) fold(sideways < 0);
    else if (event.key === 'Enter') layout.renaming = layer.id;
    // With a selection, the key deletes the selected pixels.
    else if (isDeleteKey(event) && !hasSelection(open)) {
      refocus();
      deleteLayers(open);
    } else return;
    event.preventDefault();
  }
</script>

<li
  bind:this={element}
  aria-label={layer.name}
  class={{ selected: included, active: selected && open.layerIds.length > 1, unseen: row.unseen }}
  style:--depth={row.depth}
  oncontextmenu={activate}
>
  {#if row.clipped}<span class="muted" title="Clipped to the layer below">
      <CornerLeftDown />
    </span>{/if}
  {#if layer.kind === 'group'}
    <IconButton
      icon={collapsed ? ChevronRight : ChevronDown}
      label="{collapsed ? 'Expand' : 'Collapse'} {layer.name}"
      tabindex={-1}
      onclick={() => fold(!collapsed)}
    />
  {/if}
  <span
    role="presentation"
    class={[
      'picture',
      { target: selected && layer.mask && !open.editingMask, group: layer.kind === 'group' },
    ]}
    onpointerdown={(event) => press(event, false)}
    {onclick}
  >
    {#if Glyph}<Glyph />{:else}<Thumbnail
        {engine}
        plan={open.plan?.layers.get(layer.id)}
        {waiting}
      />{/if}
  </span>
  {#if layer.mask}
    <button
      type="button"
      class={['picture', { target: selected && open.editingMask, off: !layer.mask.enabled }]}
      aria-label="Mask of {layer.name}"
      aria-pressed={selected && open.editingMask}
      title="Click to paint on the mask. Shift-click to switch it off or on."
      {tabindex}
      onclick={({ shiftKey }) => {
        select(true);
        if (shiftKey) toggleMask(open);
      }}
    >
      <Thumbnail {engine} plan={open.plan?.masks.get(layer.id)?.coverage} {waiting} />
    </button>
  {/if}
  <div class="text one-target" hidden={renaming}>
    <button
      type="button"
      class="truncate"
      title={layer.name}
      aria-current={selected || undefined}
      {tabindex}
      aria-pressed={open.layerIds.length > 1 ? included : undefined}
      {onclick}
      ondblclick={(event) => isChoosing(event) || (layout.renaming = layer.id)}
      onpointerdown={(event) => press(event)}
      {onkeydown}
      {@attach selected && followSelection}
    >
      {layer.name}
    </button>
    {#if details}<span class="details truncate muted">{details}</span>{/if}
  </div>
  {#if renaming}
    <TextField
      label="Layer name"
      maxlength={200}
      value={layer.name}
      onchange={(name) => renameLayer(open, layer, name)}
      onkeydown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        // The name's button is hidden until the field has gone.
        void tick().then(refocus);
      }}
      ondone={() => queueMicrotask(() => (layout.renaming = undefined))}
      {@attach (input: HTMLInputElement) => void tick().then(() => input.select())}
    />
  {/if}
  <EffectsBadge {layer} {tabindex} onselect={() => select()} />
  {#if layer.kind === 'image' && open.document.photoLayer === layer.id}
    <span class="muted" role="img" aria-label="Stands for the photo" title="Stands for the photo">
      <Replace />
    </span>
  {/if}
  {#if layer.locked}<span class="muted" role="img" aria-label="Locked" title="Locked">
      <Lock />
    </span>{/if}
  <IconButton
    icon={layer.visible ? Eye : EyeOff}
    label="{layer.visible ? 'Hide' : 'Show'} {layer.name}"
    {tabindex}
    onclick={() => toggleLayer(open, layer)}
  />
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: 40px;
    margin-left: min(var(--depth) * 20px, 40%);
    padding: 0 var(--space-1);
    border-radius: var(--radius);
  }
  li:hover {
    background: var(--hover);
  }
  li.selected {
    background: var(--accent-soft);
  }
  li.active {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  .picture {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    min-width: 32px;
    height: 32px;
    border-radius: 3px;
  }
  .group {
    min-width: 20px;
    margin-left: calc(-1 * var(--space-1));
  }
  .target {
    box-shadow: 0 0 0 2px var(--accent-text);
  }
  .off::after {
    content: '';
    position: absolute;
    inset: 0;
    background: linear-gradient(to top left, #0000 46%, var(--danger) 47% 53%, #0000 54%);
  }
  .text:not([hidden]) {
    display: grid;
    flex: 1;
    align-content: center;
    align-self: stretch;
    min-width: 0;
    padding-left: var(--space-1);
  }
  .text button {
    /* Brings the whole row into view. */
    scroll-margin-block: 20px;
    text-align: left;
  }
  .unseen :is(.picture, .text) {
    opacity: 0.5;
  }
  .details {
    font-size: var(--font-small);
    line-height: 14px;
  }
</style>
