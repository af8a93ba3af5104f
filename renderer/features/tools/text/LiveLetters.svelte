<script lang="ts">
  import { standInOf } from '@shared/document/kinds/text';
  import { fontsIn, isMissingFont } from '@shared/imaging/lettering/lettering';
  import { LivePlan } from '../../../editor/live-plan.svelte';
  import Advice from '../overlay/Advice.svelte';
  import { installed } from './installed.svelte';
  import type { Typing } from './typing.svelte';

  /** Text that shows a saved picture is drawn anew while it has the caret, which must match the letters. */
  let { typing }: { typing: Typing } = $props();

  const { open, placed } = $derived(typing);
  const standIn = $derived(placed && standInOf(placed));
  const missing = $derived(
    standIn?.foreign || !standIn
      ? fontsIn(typing.layer).filter((font) => isMissingFont(font, installed.families))
      : standIn.fonts,
  );
  const extras = $derived((standIn && placed?.imported?.extras) ?? []);
  const listed = (names: readonly string[]): string => new Intl.ListFormat('en').format(names);
  const live = new LivePlan();

  $effect(() => {
    const { planner, moment } = open;
    if (!placed || !standIn || !planner) return;
    const document = typing.replacing({ ...placed, standIn: undefined })(open.document);
    live.request({ planner, document, moment, focus: placed.id });
  });

  $effect(() => {
    if (standIn) open.standIn = live.plan;
    else if (!open.planning) open.standIn = undefined;
  });

  $effect(() => {
    const shown = open;
    return () => queueMicrotask(() => (shown.standIn = undefined));
  });
</script>

{#if standIn && missing.length + extras.length > 0}
  <Advice above>
    {#if missing.length > 0}
      {listed(missing)}
      {missing.length > 1 ? 'are' : 'is'} not installed, so an edit changes the look of the letters.
    {/if}
    {#if extras.length > 0}An edit leaves out this text’s {listed(extras)}.{/if}
    Esc keeps it as it was.
  </Advice>
{/if}
