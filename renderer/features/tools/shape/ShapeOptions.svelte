<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import Arrow from '@lucide/svelte/icons/move-up-right';
  import Slash from '@lucide/svelte/icons/slash';
  import Square from '@lucide/svelte/icons/square';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import { isOpenShape, MAX_STROKE_WIDTH, SHAPES } from '@shared/imaging/shapes/shape';
  import { untrack } from 'svelte';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import { labelOf } from '../../../ui/words';
  import ColorOption from '../options/ColorOption.svelte';
  import Option from '../options/Option.svelte';
  import { shapeStyle } from './shape-style';

  const ICONS = { rectangle: Square, ellipse: Circle, line: Slash, arrow: Arrow };

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(shapeStyle.shown(open));
  const selectedId = $derived(open.layer.id);

  // Selecting a shape brings up its options.
  $effect(() => {
    void selectedId;
    untrack(() => open.layer.kind === 'shape' && shapeStyle.choose({ shape: open.layer.shape }));
  });
</script>

<Option width={102}>
  {#each SHAPES as shape (shape)}
    <IconButton
      icon={ICONS[shape]}
      label={labelOf(shape)}
      pressed={shape === style.shape}
      onclick={() => shapeStyle.choose({ shape })}
    />
  {/each}
</Option>
<ColorOption
  label="Stroke colour"
  caption="Stroke"
  value={style.stroke}
  {...shapeStyle.gesture(open, 'stroke')}
/>
<Option width={56}>
  <NumberField
    label="Stroke width"
    unit="px"
    min={0}
    max={MAX_STROKE_WIDTH}
    value={style.strokeWidth}
    onchange={(strokeWidth) => shapeStyle.set(open, { strokeWidth })}
  />
</Option>
{#if !isOpenShape(style)}
  <ColorOption
    label="Fill colour"
    caption="Fill"
    value={style.fill}
    {...shapeStyle.gesture(open, 'fill')}
  />
{/if}
{#if style.shape === 'rectangle'}
  <Option label="Corners" width={56}>
    <NumberField
      label="Corner radius"
      unit="px"
      min={0}
      max={MAX_SIDE}
      value={style.radius}
      onchange={(radius) => shapeStyle.set(open, { radius })}
    />
  </Option>
{/if}
