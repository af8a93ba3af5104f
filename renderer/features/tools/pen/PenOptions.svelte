<script lang="ts">
  import Mask from '@lucide/svelte/icons/square-dot';
  import Selection from '@lucide/svelte/icons/square-dashed';
  import { changeSubpath } from '@shared/editing/paths/path-edits';
  import { PATH_OPERATIONS, type PathOperation } from '@shared/imaging/shapes/path';
  import CommandButton from '../../../ui/CommandButton.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import Select from '../../../ui/Select.svelte';
  import { labelOf } from '../../../ui/words';
  import Option from '../options/Option.svelte';
  import PaintworkOptions from '../shape/PaintworkOptions.svelte';
  import type { ToolProps } from '../tool';
  import { editedStyle, pathStyle, pen, shownPath } from './pen.svelte';
  import { changing } from './point-drags';

  const MAKES = [
    { value: 'shape', label: 'Shape' },
    { value: 'outline', label: 'Outline' },
  ] as const;
  const NEW_LAYER = { value: 'layer', label: 'New Layer' } as const;
  const OPERATIONS = PATH_OPERATIONS.map((value) => ({ value, label: labelOf(value) }));

  let { open, command }: ToolProps = $props();

  const draws = $derived(command === 'tool.pen');
  const shown = $derived(shownPath(open));
  const isMask = $derived(shown?.of === 'mask');
  /** The subpath that leads those which are filled together with the chosen point's. */
  const leader = $derived.by(() => {
    const chosen = shown?.places[0]?.subpath ?? -1;
    return (
      shown?.path.findLastIndex((one, at) => at <= chosen && (one.operation ?? at === 0)) ?? -1
    );
  });

  function combine(operation: PathOperation): void {
    if (!shown) return;
    const path = changeSubpath(shown.path, leader, () => ({ operation }));
    open.edit('Combine Outlines', changing(open, shown, path));
  }
</script>

{#if draws}
  {#if !isMask}
    <Option width={124}>
      <Segmented
        label="The pen makes"
        value={pen.makes}
        options={MAKES}
        onchange={(makes) => (pen.makes = makes)}
      />
    </Option>
  {/if}
  <Option width={100}>
    <Select
      label="The next outline"
      value={isMask && pen.operation === 'layer' ? 'add' : pen.operation}
      options={isMask ? OPERATIONS : [NEW_LAYER, ...OPERATIONS]}
      onchange={(operation) => (pen.operation = operation)}
    />
  </Option>
{:else}
  <Option width={100}>
    <Select
      label="How the outline combines"
      value={shown?.path[leader]?.operation ?? 'add'}
      options={OPERATIONS}
      disabled={leader < 0}
      onchange={combine}
    />
  </Option>
{/if}
{#if draws ? pen.makes === 'shape' && !isMask : shown && !isMask}
  <PaintworkOptions {open} styles={draws ? pathStyle : editedStyle} enclosing />
{/if}
<Option width={50}>
  <CommandButton command="path.select" icon={Selection} />
  <CommandButton command="path.mask" icon={Mask} />
</Option>
