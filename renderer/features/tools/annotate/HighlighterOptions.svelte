<script lang="ts">
  import { MAX_HIGHLIGHT_WIDTH } from '@shared/imaging/annotations/highlight';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import Option from '../options/Option.svelte';
  import { highlightStyle } from './styles';

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(highlightStyle.shown(open));
</script>

<ColorOption
  label="Highlighter colour"
  value={style.color}
  {...highlightStyle.gesture(open, 'color')}
/>
<Option label="Width" width={64}>
  <NumberField
    label="Highlighter width"
    unit="px"
    min={1}
    max={MAX_HIGHLIGHT_WIDTH}
    value={style.width}
    onchange={(width) => highlightStyle.set(open, { width })}
  />
</Option>
