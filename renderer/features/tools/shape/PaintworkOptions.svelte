<script lang="ts">
  import { MAX_STROKE_WIDTH, PLAIN_LINE, type Paintwork } from '@shared/imaging/shapes/paintwork';
  import type { Fill } from '@shared/pixels/color/fill';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import type { Gesture } from '../../../ui/types';
  import NumberOption from '../options/NumberOption.svelte';
  import LineControl from './LineControl.svelte';
  import PaintOption from './PaintOption.svelte';

  interface Props {
    open: OpenDocument;
    styles: {
      shown(open: OpenDocument): Paintwork;
      set(open: OpenDocument, changes: Partial<Paintwork>): void;
      gesture(open: OpenDocument, name: 'fill' | 'stroke'): Gesture<Fill>;
    };
    /** Whether it can go round an area. */
    enclosing: boolean;
  }

  let { open, styles, enclosing }: Props = $props();

  const style = $derived(styles.shown(open));
</script>

<PaintOption label="Stroke" value={style.stroke} {...styles.gesture(open, 'stroke')}>
  <LineControl
    value={style.line ?? PLAIN_LINE}
    {enclosing}
    onchange={(line) => styles.set(open, { line })}
  />
</PaintOption>
<NumberOption
  width={56}
  label="Stroke width"
  unit="px"
  min={0}
  max={MAX_STROKE_WIDTH}
  value={style.strokeWidth}
  onchange={(strokeWidth) => styles.set(open, { strokeWidth })}
/>
{#if enclosing}
  <PaintOption label="Fill" value={style.fill} {...styles.gesture(open, 'fill')} />
{/if}
