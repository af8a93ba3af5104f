<script lang="ts">
  import Middle from '@lucide/svelte/icons/align-center-horizontal';
  import Centre from '@lucide/svelte/icons/align-center-vertical';
  import Bottom from '@lucide/svelte/icons/align-end-horizontal';
  import Right from '@lucide/svelte/icons/align-end-vertical';
  import Across from '@lucide/svelte/icons/align-horizontal-space-around';
  import Top from '@lucide/svelte/icons/align-start-horizontal';
  import Left from '@lucide/svelte/icons/align-start-vertical';
  import Down from '@lucide/svelte/icons/align-vertical-space-around';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import CommandButton from '../../../ui/CommandButton.svelte';
  import Option from '../options/Option.svelte';

  let { open }: { open: OpenDocument } = $props();
</script>

{#if open.document.canvas !== 'layer'}
  <Option width={154}>
    <CommandButton command="layer.alignLeft" icon={Left} />
    <CommandButton command="layer.alignCentre" icon={Centre} />
    <CommandButton command="layer.alignRight" icon={Right} />
    <CommandButton command="layer.alignTop" icon={Top} />
    <CommandButton command="layer.alignMiddle" icon={Middle} />
    <CommandButton command="layer.alignBottom" icon={Bottom} />
  </Option>
  <Option width={50}>
    <CommandButton command="layer.distributeAcross" icon={Across} />
    <CommandButton command="layer.distributeDown" icon={Down} />
  </Option>
{/if}
