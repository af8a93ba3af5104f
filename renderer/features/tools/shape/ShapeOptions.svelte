<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import Pentagon from '@lucide/svelte/icons/pentagon';
  import Arrow from '@lucide/svelte/icons/move-up-right';
  import Slash from '@lucide/svelte/icons/slash';
  import Square from '@lucide/svelte/icons/square';
  import Star from '@lucide/svelte/icons/star';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import { DEFAULT_INNER_RADIUS, DEFAULT_SIDES, hasSides } from '@shared/imaging/shapes/shape';
  import { isOpenShape, MAX_SIDES, MIN_INNER_RADIUS } from '@shared/imaging/shapes/shape';
  import { MIN_SIDES, SHAPES } from '@shared/imaging/shapes/shape';
  import { untrack } from 'svelte';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import { labelOf } from '../../../ui/words';
  import NumberOption from '../options/NumberOption.svelte';
  import Option from '../options/Option.svelte';
  import PaintworkOptions from './PaintworkOptions.svelte';
  import { shapeStyle } from './shape-style';

  const ICONS = {
    rectangle: Square,
    ellipse: Circle,
    line: Slash,
    arrow: Arrow,
    polygon: Pentagon,
    star: Star,
  };

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(shapeStyle.shown(open));
  const selectedId = $derived(open.layer.id);

  // Selecting a shape brings up its options.
  $effect(() => {
    void selectedId;
    untrack(() => open.layer.kind === 'shape' && shapeStyle.choose({ shape: open.layer.shape }));
  });
</script>

<Option width={26 * SHAPES.length - 2}>
  {#each SHAPES as shape (shape)}
    <IconButton
      icon={ICONS[shape]}
      label={labelOf(shape)}
      pressed={shape === style.shape}
      onclick={() => shapeStyle.choose({ shape })}
    />
  {/each}
</Option>
<PaintworkOptions {open} styles={shapeStyle} enclosing={!isOpenShape(style)} />
{#if hasSides(style)}
  {const label = $derived(style.shape === 'star' ? 'Points' : 'Sides')}
  <NumberOption
    caption={label}
    width={44}
    {label}
    integer
    min={MIN_SIDES}
    max={MAX_SIDES}
    value={style.sides ?? DEFAULT_SIDES}
    onchange={(sides) => shapeStyle.set(open, { sides })}
  />
{/if}
{#if style.shape === 'star'}
  <NumberOption
    caption="Inner"
    width={52}
    label="Inner radius"
    unit="%"
    integer
    min={100 * MIN_INNER_RADIUS}
    max={100}
    value={Math.round(100 * (style.innerRadius ?? DEFAULT_INNER_RADIUS))}
    onchange={(percent) => shapeStyle.set(open, { innerRadius: percent / 100 })}
  />
{/if}
{#if style.shape === 'rectangle' || hasSides(style)}
  <NumberOption
    caption="Corners"
    width={56}
    label="Corner radius"
    unit="px"
    min={0}
    max={MAX_SIDE}
    value={style.radius}
    onchange={(radius) => shapeStyle.set(open, { radius })}
  />
{/if}
