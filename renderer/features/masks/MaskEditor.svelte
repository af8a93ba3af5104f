<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { listedParts } from '@shared/document/marks/mask';
  import type { CombineMode, MaskPart } from '@shared/document/marks/mask';
  import { isShape, PART_KINDS, REFINEMENTS, type PartName } from '@shared/document/marks/parts';
  import { withPartChanged, type HeldMask } from '@shared/editing/masks/held-mask';
  import type { Change, OpenDocument } from '../../editor/open-document.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Menu from '../../ui/Menu.svelte';
  import Select from '../../ui/Select.svelte';
  import type { MenuItem, Option } from '../../ui/types';
  import { maskOverlay } from './overlay.svelte';
  import { addPart, addSelection, OFFERED_SHAPES, pickColor } from './part-actions';
  import PartSettings from './PartSettings.svelte';

  const MODES: Option<CombineMode>[] = [
    { value: 'add', label: 'Add' },
    { value: 'subtract', label: 'Subtract' },
    { value: 'intersect', label: 'Intersect' },
  ];
  const WITH_SELECTION: Option<CombineMode>[] = [
    { value: 'add', label: 'Add the Selection' },
    { value: 'subtract', label: 'Subtract the Selection' },
    { value: 'intersect', label: 'Intersect with the Selection' },
  ];

  let {
    open,
    held,
    title = 'Mask',
  }: { open: OpenDocument; held: HeldMask; title?: string } = $props();

  const parts = $derived(listedParts(held.shape).map(({ part }) => part));
  const offer = (kind: PartName): MenuItem => ({
    label: PART_KINDS[kind].title,
    run: () => addPart(open, held, kind),
  });
  const items = $derived([
    ...OFFERED_SHAPES.map(offer),
    ...WITH_SELECTION.map(({ value, label }) => ({
      label,
      disabled: !open.document.selection,
      run: () => addSelection(open, held, value),
    })),
    ...(Object.keys(REFINEMENTS) as PartName[]).map(offer),
  ]);

  function replacing(index: number, part: MaskPart | undefined): Change {
    return held.changedTo(withPartChanged(held.shape, index, part));
  }
</script>

<section aria-label="Parts of the mask">
  <header>
    <h3>{title}</h3>
    <IconButton
      icon={Eye}
      label="Show the mask in red"
      pressed={maskOverlay.shows(open)}
      onclick={() => maskOverlay.toggle(open)}
    />
    <Menu {items}>
      {#snippet trigger(props)}<IconButton
          {...props}
          icon={Plus}
          label="Add to the mask"
        />{/snippet}
    </Menu>
  </header>
  {#each parts as part, index (index)}
    {const name = $derived(part.kind === 'paint' ? 'Paint' : PART_KINDS[part.kind].title)}
    <div role="group" aria-label={name}>
      <header>
        <span class="truncate">{name}</span>
        {#if isShape(part)}
          <span class="mode">
            <Select
              label="How {name} combines"
              value={part.mode}
              options={MODES}
              onchange={(mode) => open.edit(`Change ${name}`, replacing(index, { ...part, mode }))}
            />
          </span>
        {/if}
        <IconButton
          icon={X}
          label="Remove {name} from the mask"
          onclick={() => open.edit(`Remove ${name}`, replacing(index, undefined))}
        />
      </header>
      {#if part.kind !== 'paint'}
        <PartSettings
          {part}
          prefix="{name}: "
          pickColor={(signal) => pickColor(open, held, signal)}
          onchange={(changed) => open.edit(`Change ${name}`, replacing(index, changed))}
          onpreview={(changed) => open.preview(`Change ${name}`, replacing(index, changed))}
          oncancel={() => open.cancel()}
        />
      {/if}
    </div>
  {/each}
</section>

<style>
  section {
    margin-bottom: var(--space-2);
    padding: 2px var(--space-1) 2px var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: 1px 0;
  }
  header > :first-child {
    flex: 1;
  }
  h3 {
    font-weight: 550;
  }
  .mode {
    display: flex;
    flex: none;
    width: 92px;
  }
</style>
