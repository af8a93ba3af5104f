<script lang="ts">
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import { redactionStyle } from './styles';

  let { open }: { open: OpenDocument } = $props();
</script>

<ColorOption
  label="Redaction colour"
  value={redactionStyle.shown(open).color}
  {...redactionStyle.gesture(open, 'color')}
/>
