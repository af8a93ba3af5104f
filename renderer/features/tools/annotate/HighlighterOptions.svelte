<script lang="ts">
  import { MAX_HIGHLIGHT_WIDTH } from '@shared/imaging/annotations/highlight';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import NumberOption from '../options/NumberOption.svelte';
  import { highlightStyle } from './styles';

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(highlightStyle.shown(open));
</script>

<ColorOption
  label="Highlighter colour"
  value={style.color}
  {...highlightStyle.gesture(open, 'color')}
/>
<NumberOption
  caption="Width"
  width={64}
  label="Highlighter width"
  unit="px"
  min={1}
  max={MAX_HIGHLIGHT_WIDTH}
  value={style.width}
  onchange={(width) => highlightStyle.set(open, { width })}
/>
