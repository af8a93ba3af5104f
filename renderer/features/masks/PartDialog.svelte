<script lang="ts">
  import { PART_KINDS, type DeclaredPart } from '@shared/document/marks/parts';
  import type { Mask } from '@shared/document/marks/mask';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Answering } from '../../ui/show-dialog';
  import { maskOverlay } from './overlay.svelte';
  import PartSettings from './PartSettings.svelte';

  interface Props extends Answering<DeclaredPart> {
    title: string;
    /** The main button. */
    action: string;
    part: DeclaredPart;
    /** The selection that it would make, which is shown meanwhile. */
    resultOf(part: DeclaredPart): Mask;
  }

  let { title, action, part, resultOf, onclose }: Props = $props();

  let dragged = $state.raw<DeclaredPart>();

  $effect(() => void (maskOverlay.proposed = resultOf(dragged ?? part)));
  $effect(() => () => (maskOverlay.proposed = undefined));
</script>

<Dialog {title} width={340} aside onclose={() => onclose()}>
  <div role="presentation" onkeydown={({ key }) => key === 'Enter' && onclose(part)}>
    <p class="muted">{PART_KINDS[part.kind].summary}</p>
    <PartSettings
      {part}
      onchange={(changed) => ([part, dragged] = [changed, undefined])}
      onpreview={(changed) => (dragged = changed)}
      oncancel={() => (dragged = undefined)}
    />
  </div>
  {#snippet actions()}
    <Button onclick={() => onclose()}>Cancel</Button>
    <Button variant="primary" onclick={() => onclose(part)}>{action}</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin-bottom: var(--space-2);
  }
</style>
