<script lang="ts">
  import { boxOf } from '@shared/editing/transforming';
  import { transformedBounds } from '@shared/base/geometry/affine';
  import { cornersOf } from '@shared/base/geometry/projection';
  import { clamp } from '@shared/base/geometry/rect';
  import { MAX_TEXT_LENGTH } from '@shared/imaging/lettering/lettering';
  import Outline from '../overlay/Outline.svelte';
  import { textStyle, typist, type Typing } from './typing.svelte';

  const WIDTH = 260;
  const GAP = 8;
  const LINE_HEIGHT = 1.36;

  let { typing }: { typing: Typing } = $props();

  let field: HTMLTextAreaElement;
  let height = $state(0);
  const { open, layer } = $derived(typing);

  /** Around the text, or where it will be. */
  const corners = $derived.by(() => {
    const layerBox = layer && open.plan && boxOf(layer, open.plan);
    const caret = { ...typing.offset, width: 0, height: textStyle.shown(open).size * LINE_HEIGHT };
    const bounds = layerBox ? transformedBounds(layerBox.matrix, layerBox.bounds) : caret;
    return cornersOf(bounds).map((corner) => open.view.toScreen(corner));
  });

  /** Under the text, or over it where there is no room. */
  const place = $derived.by(() => {
    const { size, pixelRatio } = open.view;
    const [{ x, y: top } = typing.offset, , { y: bottom } = typing.offset] = corners;
    const lowest = size.height / pixelRatio - height - GAP;
    const y = bottom + GAP <= lowest ? bottom + GAP : top - GAP - height;
    return { x: clamp(x, GAP, size.width / pixelRatio - WIDTH - GAP), y: clamp(y, GAP, lowest) };
  });

  $effect(() => field.focus({ preventScroll: true }));

  function onkeydown(event: KeyboardEvent): void {
    const command = event.ctrlKey || event.metaKey;
    if (event.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && command)))
      return;
    event.stopPropagation();
    field.closest<HTMLElement>('[role=application]')?.focus();
    typist.finish();
  }
</script>

<Outline name="text" {corners} />
<textarea
  bind:this={field}
  bind:offsetHeight={height}
  bind:value={() => layer?.text ?? '', (text) => typing.write(text)}
  class="popover"
  aria-label="Text to write"
  placeholder="Type here, then press Esc"
  dir="auto"
  spellcheck="false"
  maxlength={MAX_TEXT_LENGTH}
  style:left="{place.x}px"
  style:top="{place.y}px"
  style:width="{WIDTH}px"
  onpointerdown={(event) => event.stopPropagation()}
  {onkeydown}></textarea>

<style>
  textarea {
    position: absolute;
    max-height: 40%;
    padding: var(--space-2) var(--space-3);
    background: var(--surface-raised);
    font-size: var(--font-title);
    line-height: 20px;
    resize: none;
    pointer-events: auto;
    field-sizing: content;
  }
</style>
