<script lang="ts">
  import { BOX_PLACES } from '@shared/base/geometry/anchor';
  import type { Point } from '@shared/base/geometry/rect';
  import { pointIn } from '@shared/base/geometry/stretch';
  import type { TextLayer } from '@shared/document/kinds/text';
  import { frameOf, withHandleAt } from '@shared/editing/text-boxes';
  import type { TextLayout } from '@shared/imaging/lettering/layout';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { resources } from '../../../platform/images';
  import Handle from '../overlay/Handle.svelte';
  import { resizeCursor, type HandleDrag } from '../overlay/handles';
  import Outline from '../overlay/Outline.svelte';
  import { cornersOnScreen, inText, onScreen } from './text-places';
  import { textStyle } from './text-style.svelte';
  import { typist } from './typing.svelte';

  let { open, layer }: { open: OpenDocument; layer: TextLayer } = $props();

  let layout = $state.raw<TextLayout>({ lines: [] });
  const frame = $derived(frameOf(layer, layout));

  $effect(() => {
    if (layer.box?.height) return;
    // The view says why, if the text cannot be laid out.
    resources.fonts.layout(layer).then(
      (found) => (layout = found),
      () => undefined,
    );
  });

  function begin(place: Point): HandleDrag {
    const [start, startFrame] = [layer, frame];
    const show = (shown: TextLayer): void =>
      textStyle.change(open, 'Resize Text Box', () => shown, 'preview');
    return {
      move: (position) =>
        show(withHandleAt(start, startFrame, place, inText(open, start, position))),
      end() {
        open.commit();
        typist.current?.focus();
      },
      cancel() {
        show(start);
        open.cancel();
      },
    };
  }
</script>

<Outline name="layer" corners={cornersOnScreen(open, layer, frame)} />
{#each BOX_PLACES as { name, place } (name)}
  <Handle
    {open}
    {name}
    cursor={resizeCursor(place, layer.transform?.angle)}
    at={onScreen(open, layer, pointIn(frame, place))}
    begin={() => begin(place)}
  />
{/each}
